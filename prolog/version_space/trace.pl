:- module(vs_trace,
          [ trace_step/4                % +Language, +Examples, +Limit, -Step
          ]).
:- use_module(language).
:- use_module(order).
:- autoload(library(apply), [foldl/4, foldl/5, include/3, maplist/3, partition/4]).
:- autoload(library(lists), [append/2, append/3, same_length/2]).
:- autoload(library(solution_sequences), [call_nth/2, limit/2]).
:- autoload(library(terms), [term_size/2]).

/** <module> Candidate elimination, with the fate of each candidate

A *candidate* is a hypothesis that an example struck from a boundary, or proposed for it.
The proposals pass the tests of elimination.pl in turn, and the first that fails is their fate.
*/

%!  trace_step(+Language, +Examples, +Limit, -Step) is nondet.
%
%   Step is step(Number, Example, S, G, Candidates) for each example in turn.
%
%   @error resource_error(candidates) at an example that has more than Limit.

trace_step(L, Examples, Limit, Step) :-
    top(L, Top),
    steps(Examples, 1, L, Limit, [none()]-[Top], Step).

steps([Example|Examples], Number, L, Limit, Before, Step) :-
    (   step(L, Example, Limit, Before, S-G, Candidates)
    ->  true
    ;   format(atom(Message), "example ~d has more than ~D; space_general/2 has no such limit",
               [Number, Limit]),
        throw(error(resource_error(candidates), context(_, Message)))
    ),
    (   Examples == []
    ->  Step = step(Number, Example, S, G, Candidates)
    ;   Step = step(Number, Example, S, G, Candidates)
    ;   Next is Number + 1,
        steps(Examples, Next, L, Limit, S-G, Step)
    ).

% An example strikes members from one boundary, and moves the other.
sides(+_, S-G, g-G, s-S).
sides(-_, S-G, s-S, g-G).

tests(+_, misses_positive, below_some-not_below_g, add_minimal).
tests(-_, covers_negative, above_some-not_above_s, add_maximal).

% Fails if there are more than Limit candidates.
step(L, Example, Limit, Before, After, Candidates) :-
    sides(Example, Before, Side-Bounds0, Moving-Members0),
    tests(Example, Wrong, Within-Outside, Add),
    partition(consistent(L, Example), Bounds0, Bounds, Removed),
    maplist(struck(Side, Wrong), Removed, Struck),
    length(Struck, Count),
    Room is Limit - Count,
    Room >= 0,
    partition(consistent(L, Example), Members0, Kept, Sources),
    foldl(proposals(L, Example, Bounds, Moving), Sources, Lists, Room, _),
    append(Lists, Proposed),
    maplist(arg(2), Proposed, Hypotheses),
    include(consistent(L, Example), Hypotheses, Consistent),
    call(Within, L, Consistent, Bounds, Bounded),
    call(Add, L, Bounded, Kept, Members),
    same_length(Kept, Old),
    append(Old, New, Members),
    foldl(sifted, [Wrong-Consistent, Outside-Bounded, redundant-New, kept-[]], Proposed, []),
    append(Struck, Proposed, Candidates),
    sides(Example, After, Side-Bounds, Moving-Members).

struck(Side, Fate, H, candidate(Side, H, Fate, H)).

proposals(L, Example, Bounds, Side, Source, Candidates, Room0, Room) :-
    Enough is Room0 + 1,
    Proposal = proposal(Example, L, Bounds, Source, H),
    % Large hypotheses are far quicker to count than to collect.
    \+ ( term_size(Source, Size), Size > 1000, call_nth(Proposal, Enough) ),
    findall(H, limit(Enough, Proposal), Hypotheses),
    length(Hypotheses, Count),
    Room is Room0 - Count,
    Room >= 0,
    maplist(proposed(Side, Source), Hypotheses, Candidates).

proposed(Side, Source, H, candidate(Side, H, _, Source)).

proposal(+D, L, _, Source, H) :-
    generalisation(L, Source, D, H).
proposal(-D, L, S, Source, H) :-
    (   step_down(L, S, Source, D, H)
    ;   S == [none()],
        once(specialisation(L, S, Source, D, H)),
        H == none()
    ).

% Passed are the hypotheses of Left, in the same order. The other candidates meet Fate.
sifted(Fate-Passed, Candidates, Left) :-
    sifted(Candidates, Passed, Fate, Left).

sifted([], _, _, []).
sifted([Candidate|Candidates], Passed0, Fate, Left0) :-
    Candidate = candidate(_, H, Own, _),
    (   Passed0 = [Next|Passed],
        same_term(Next, H)
    ->  Left0 = [Candidate|Left]
    ;   Own = Fate,
        Passed = Passed0,
        Left = Left0
    ),
    sifted(Candidates, Passed, Fate, Left).

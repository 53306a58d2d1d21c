:- module(vs_elimination,
          [ elimination_step/3          % +Lesson, +Limit, -Step
          ]).
:- use_module(index).
:- use_module(lattice).
:- autoload(library(apply), [include/3, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(nb_set), [empty_nb_set/1, add_nb_set/3]).

/** <module> Candidate elimination

The algorithm of Mitchell's "Machine Learning", chapter 2: one example at a
time, from the boundaries S and G alone. Lessons, examples and hypotheses are
as in lattice.pl.

A *step* is step(S, G, Candidates). A *candidate* is a hypothesis that an
example struck from a boundary or proposed for it: candidate(Boundary,
Hypothesis, Fate, Source). Boundary is `s` or `g`. Source is the member that
it would replace, or itself if it was struck. Fate is `kept`,
`covers_negative`, `misses_positive`, `not_above_s`, `not_below_g` or
`redundant`.
*/

%!  elimination_step(+Lesson, +Limit, -Step) is nondet.
%
%   Step is the outcome of each example of Lesson in turn. Stops short at an
%   example that has more than Limit (an integer or `inf`) candidates.
%
%   ```
%   ?- elimination_step(lesson([flat(2)], [+[1]]), inf, Step).
%   Step = step([[1]], [[top]], [candidate(s, [1], kept, bottom)]).
%   ```

elimination_step(lesson(Attributes, Examples), Limit, Step) :-
    language(Attributes, Language),
    top(Language, Top),
    steps(Examples, Language, Limit, step([bottom], [Top], []), Step).

steps([Example|Examples], Language, Limit, step(S0, G0, _), Step) :-
    eliminate(Example, Language, Limit, S0, G0, Step1),
    (   Step = Step1
    ;   steps(Examples, Language, Limit, Step1, Step)
    ).

eliminate(+D, L, Limit, S0, G0, step(S, G, Candidates)) :-
    % Remove from G any hypothesis inconsistent with d.
    partition(covers(L, +D), G0, G, Removed),
    % Replace each s in S that is not consistent with d by its minimal generalisations h,
    partition(covers(L, +D), S0, Unchanged, Inconsistent),
    proposals(generalisation(L, D), Inconsistent, Removed, Limit, s, Proposed),
    % such that some member of G is more general than h.
    hypothesis_index(G, Bound),
    reject(not_below_g, none_is(above, L, Bound), Proposed),
    % Remove from S any hypothesis that is more general than another in S.
    keep_extremes(below, L, Proposed, Unchanged, S),
    record(g, misses_positive, Removed, Proposed, Candidates).
eliminate(-D, L, Limit, S0, G0, step(S, G, Candidates)) :-
    % Remove from S any hypothesis inconsistent with d.
    partition(covers(L, -D), S0, Removed, S),
    % Replace each g in G that is not consistent with d by its minimal specialisations h,
    partition(covers(L, -D), G0, Inconsistent, Unchanged),
    proposals(specialisation_or_bottom(L, D, S), Inconsistent, Removed, Limit, g, Proposed),
    % such that h is consistent with d and some member of S is more specific than h.
    reject(covers_negative, covers(L, -D), Proposed),
    hypothesis_index(S, Bound),
    reject(not_above_s, none_is(below, L, Bound), Proposed),
    % Remove from G any hypothesis that is less general than another in G.
    keep_extremes(above, L, Proposed, Unchanged, G),
    record(s, covers_negative, Removed, Proposed, Candidates).

specialisation_or_bottom(Language, Values, _, Hypothesis, Specific) :-
    specialisation(Language, Values, Hypothesis, Specific).
specialisation_or_bottom(Language, Values, [bottom], Hypothesis, bottom) :-
    \+ minimal_specialisation(Language, Values, Hypothesis, _).

none_is(Side, Language, Index, Hypothesis) :-
    \+ indexed(Side, Language, Index, Hypothesis, _).

% The candidates that Move makes of Sources, with their fates still unbound.
proposals(Move, Sources, Removed, Limit, Boundary, Proposed) :-
    Template = candidate(Boundary, Hypothesis, _, Source),
    Goal = ( member(Source, Sources), call(Move, Source, Hypothesis) ),
    (   Limit == inf
    ->  findall(Template, Goal, Proposed)
    ;   Enough is Limit + 1,
        once(findnsols(Enough, Template, Goal, Proposed)),
        length(Removed, Struck),
        length(Proposed, Count),
        Struck + Count =< Limit
    ).

% Gives Fate to each undecided candidate that meets Test.
reject(_, _, []) :-
    !.
reject(Fate, Test, [candidate(_, Hypothesis, Own, _)|Candidates]) :-
    (   var(Own),
        call(Test, Hypothesis)
    ->  Own = Fate
    ;   true
    ),
    reject(Fate, Test, Candidates).

% Keeps each undecided candidate that has no rival on that Side of it.
keep_extremes(Side, Language, Proposed, Unchanged, Boundary) :-
    findall(H, member(candidate(_, H, kept, _), Proposed), Rivals, Unchanged),
    hypothesis_index(Rivals, Index),
    empty_nb_set(Seen),
    reject(redundant, redundant(Side, Language, Index, Seen), Proposed),
    include(kept, Proposed, Kept),
    maplist(arg(2), Kept, New),
    append(Unchanged, New, Boundary).

kept(candidate(_, _, kept, _)).

redundant(_, _, _, Seen, Hypothesis) :-
    add_nb_set(Hypothesis, Seen, New),
    New == false.
redundant(Side, Language, Index, _, Hypothesis) :-
    indexed(Side, Language, Index, Hypothesis, Rival),
    Rival \== Hypothesis.

record(Boundary, Fate, Removed, Proposed, Candidates) :-
    findall(candidate(Boundary, H, Fate, H), member(H, Removed), Candidates, Proposed).

:- module(vs_clause_general,
          [ general/2,                  % +Problem, -Clause
            consistent/3,               % +Problem, +Least, -Clause
            is_consistent/2             % +Problem, +Clause
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(bodies).
:- use_module(pace, [doing/2, tick/0]).
:- use_module(sample).
:- use_module(subsumption).

:- set_prolog_flag(optimise, true).

/** <module> G, and the other members of the space, the shortest first

A longer clause can be more general than a shorter one: it may have two
variables where that has one. So each candidate for G is held against the
candidates that are no longer, and against a search of the longer clauses that
subsume it. A clause is Atom-Goals, and a *candidate* is c(Body, Clause, Frozen).
*/

%!  general(+Problem, -Clause) is nondet.
%
%   Clause fits Problem, and no clause within the bounds that fits is more general.

general(Problem, Clause) :-
    general(Problem, shelf(none, none), 0, [], Clause).

general(Problem, Kept0, Size, Shorter, Clause) :-
    arg(1, Problem, Search),
    get_dict(max_body, Search, Most),
    Size =< Most,
    doing("seeking members of G with ~d literals in the body", [Size]),
    resampling(candidates(Problem, Kept0, Size, Shorter, Kept, Candidates)),
    Longer is Size + 1,
    (   unbeaten(Candidates, [], c(Body, Clause, Frozen)),
        \+ resampling(beaten(Problem, Longer, Most, Clause, Frozen)),
        confirm(Problem, [Body])
    ;   append(Shorter, Candidates, Known),
        general(Problem, Kept, Longer, Known, Clause)
    ).

candidates(Problem, Kept0, Size, Shorter, shelf(Number, Shelf), Candidates) :-
    hunt(Problem, minimal, any, Hunt),
    Hunt = hunt(Search, world(Number, _, _, _, _), _, _, _, _),
    (   Kept0 = shelf(Number, Shelf)
    ->  true
    ;   new_shelf(Search, Shelf)
    ),
    findall(c(Body, Clause, Frozen),
            (   body(Hunt, Shelf, Size, _, Body),
                tick,
                problem_clause(Problem, Body, Clause),
                frozen_clause(Clause, Frozen),
                \+ ( member(c(_, Other, _), Shorter), generalises(Other, Frozen) ),
                (   sampled(Problem)
                ->  confirm(Problem, [Body])
                ;   true
                )
            ),
            Candidates).

hunt(Problem, Aim, Filter, hunt(Search, World, Aim, Want, all, Filter)) :-
    arg(1, Problem, Search),
    problem_world(Problem, World),
    want_all(World, Want).

% Of equivalent candidates, the first stands.
unbeaten([Candidate0|Later], Earlier, Candidate) :-
    Candidate0 = c(_, Clause, Frozen),
    tick,
    (   \+ ( member(c(_, Other, _), Earlier), generalises(Other, Frozen) ),
        \+ ( member(c(_, Other, Cold), Later),
             generalises(Other, Frozen),
             \+ generalises(Clause, Cold)
           )
    ->  (   Candidate = Candidate0
        ;   unbeaten(Later, [Candidate0|Earlier], Candidate)
        )
    ;   unbeaten(Later, Earlier, Candidate)
    ).

beaten(Problem, Least, Most, Clause, Frozen) :-
    Least =< Most,
    above(Problem, minimal, Frozen, Least, Most, Body, Other),
    frozen_clause(Other, Cold),
    \+ generalises(Clause, Cold),
    confirm(Problem, [Body]).

% Clause fits the sample, and subsumes Frozen.
above(Problem, Aim, Atom-Goals, Least, Most, Body, Clause) :-
    Problem = problem(Search, Head, _, _, _),
    bias{relations:Relations, max_vars:Count} :< Search,
    copy_term(Head, Atom-Given),
    length(Values, Count),
    append(Given, _, Values),
    Variables =.. [v|Values],
    compound_name_arguments(Relations, _, List),
    maplist(images(Goals), List, Lists),
    Images =.. [images|Lists],
    hunt(Problem, Aim, vs_clause_general:maps(Variables, Images), Hunt),
    new_shelf(Search, Shelf),
    between(Least, Most, Size),
    body(Hunt, Shelf, Size, _, Body),
    problem_clause(Problem, Body, Clause).

images(Goals, relation(Goal, Slots, _, _, _), Images) :-
    findall(Slots, member(Goal, Goals), Images).

:- public maps/3.

maps(Variables, Images, Literals) :-
    \+ \+ map(Literals, Variables, Images).

map([], _, _).
map([l(Number, Arguments)|Literals], Variables, Images) :-
    arg(Number, Images, Choices),
    member(Values, Choices),
    take(Arguments, Variables, Values),
    map(Literals, Variables, Images).

take([], _, []).
take([Argument|Arguments], Variables, [Value|Values]) :-
    arg(Argument, Variables, Value),
    take(Arguments, Variables, Values).

%!  consistent(+Problem, +Least, -Clause) is nondet.
%
%   Clause is a member of the space, in the shortest form that the modes allow.
%   None may have fewer than Least goals.

consistent(Problem, Least, Clause) :-
    hunt(Problem, every, any, Hunt),
    arg(1, Problem, Search),
    get_dict(max_body, Search, Most),
    new_shelf(Search, Shelf),
    trie_new(Seen),
    between(Least, Most, Size),
    body(Hunt, Shelf, Size, _, Body),
    tick,
    problem_clause(Problem, Body, Clause),
    reduced(Clause, Reduced),
    unseen(Seen, Reduced),
    (   sampled(Problem)
    ->  mistakes(Problem, [Body], 1, [], [])
    ;   true
    ).

% Equivalent reduced clauses differ only in their variables and the order of their goals.
unseen(Seen, Clause) :-
    copy_term(Clause, Atom-Goals),
    numbervars(Atom, 0, _),
    term_variables(Goals, Variables),
    maplist(=(-), Variables),
    msort(Goals, Key),
    ( trie_lookup(Seen, Key, Alike) -> true ; Alike = [] ),
    frozen_clause(Clause, Frozen),
    \+ ( member(Other-Cold, Alike), generalises(Clause, Cold), generalises(Other, Frozen) ),
    trie_update(Seen, Key, [Clause-Frozen|Alike]).

%!  is_consistent(+Problem, +Clause) is semidet.
%
%   Clause is equivalent to a member of the space.

is_consistent(Problem, Clause0) :-
    reduced(Clause0, Clause),
    frozen_clause(Clause, Frozen),
    Clause = _-Goals,
    length(Goals, Size),
    arg(1, Problem, Search),
    get_dict(max_body, Search, Most),
    above(Problem, every, Frozen, Size, Most, Body, Other),
    frozen_clause(Other, Cold),
    generalises(Clause, Cold),
    !,
    mistakes(Problem, [Body], 1, [], []).

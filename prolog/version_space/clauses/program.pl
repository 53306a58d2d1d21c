:- module(vs_clause_program,
          [ new_record/1,               % -Record
            improve_program/3           % +Problem, +Reach, +Record
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, reverse/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(bodies).
:- use_module(cover).
:- use_module(pace, [doing/2, tick/0]).
:- use_module(sample).

:- set_prolog_flag(optimise, true).

/** <module> The fewest literals in several clauses

Clauses that cover no negative are gathered in a *pool*, by size, and the
cheapest cover of the positives is drawn from it. A clause is passed over if one
in the pool covers as much, or if it covers too little to be in a cheaper cover.

A *record* is record(Size, Bodies, Uncovered): the best program so far, which
outlasts a search that is cut short. Size is `inf` until there is one. Uncovered
is a positive that no clause within reach covers, or `none`.
*/

%!  new_record(-Record) is det.

new_record(Record) :-
    duplicate_term(record(inf, [], none), Record).

%!  improve_program(+Problem, +Reach, +Record) is det.
%
%   Afterwards no program of clauses within Reach is smaller than that of Record.

improve_program(Problem, Reach, Record) :-
    resampling(gather(Problem, Reach, Record)).

gather(Problem, Reach, Record) :-
    arg(1, Problem, Search),
    problem_world(Problem, World),
    new_shelf(Search, Shelf),
    levels(1, Problem, Reach, Record, Shelf, [], Pool),
    cover(Problem, Pool, inf, Record),
    arg(4, World, Positives),
    foldl(uncovered, Pool, Positives, Left),
    (   Left =\= 0,
        arg(1, Record, inf)
    ->  problem_sample(Problem, Examples, _),
        First is lsb(Left),
        nth0(First, Examples, Example),
        nb_setarg(3, Record, Example)
    ;   nb_setarg(3, Record, none)
    ).

uncovered(set(_, Mask, _), Left0, Left) :-
    Left is Left0 /\ (-1 - Mask).

% Size counts the head.
levels(Size, Problem, Reach, Record, Shelf, Pool0, Pool) :-
    arg(1, Problem, Search),
    get_dict(max_body, Search, Most),
    arg(1, Record, Best),
    Literals is Size - 1,
    (   Literals =< Most,
        Size < Best
    ->  (   Best == inf
        ->  doing("trying clauses of ~d literals", [Size])
        ;   doing("trying clauses of ~d literals, to better a program of ~d", [Size, Best])
        ),
        problem_world(Problem, World),
        want(World, Pool0, Size, Best, Want),
        Hunt = hunt(Search, World, shortest, Want, Reach, any),
        trie_new(Seen),
        findall(set(Size, Mask, Body),
                ( body(Hunt, Shelf, Literals, Mask, Body), trie_insert(Seen, Mask) ),
                Found),
        (   Found == []
        ->  Pool1 = Pool0
        ;   largest_first(Found, Sorted),
            foldl(add_set, Sorted, Pool0, Pool1),
            cover(Problem, Pool1, 2000, Record)
        ),
        Next is Size + 1,
        levels(Next, Problem, Reach, Record, Shelf, Pool1, Pool)
    ;   Pool = Pool0
    ).

largest_first(Sets, Sorted) :-
    map_list_to_pairs(set_count, Sets, Pairs),
    sort(1, @>=, Pairs, Ordered),
    pairs_values(Ordered, Sorted).

set_count(set(_, Mask, _), Count) :-
    Count is popcount(Mask).

add_set(Set, Pool0, Pool) :-
    tick,
    arg(2, Set, Mask),
    (   member(set(_, Other, _), Pool0),
        Mask /\ Other =:= Mask
    ->  Pool = Pool0
    ;   Pool = [Set|Pool0]
    ).

%   Where the rest of a better program must be smaller than this clause, all its
%   clauses are in the pool already, and this one must cover what they cannot.

want(world(_, _, _, Positives, _), Pool, Size, Best, want(Positives, Must, Least, Rivals)) :-
    largest_first(Pool, Sorted),
    rivals(Sorted, Positives, Rivals),
    (   Best \== inf,
        Rest is Best - 1 - Size,
        Rest < Size
    ->  exclude(dearer(Rest), Sorted, Cheap),
        foldl(uncovered, Cheap, Positives, Must),
        most_covered(Cheap, Rest, Most),
        Least is max(1, popcount(Positives) - Most)
    ;   Must = 0,
        Least = 1
    ).

rivals(Sets, Positives, rivals(Gaps, Holders, All)) :-
    findall(Gap, ( member(Set, Sets), uncovered(Set, Positives, Gap) ), List),
    compound_name_arguments(Gaps, gaps, List),
    length(Sets, Count),
    All is (1 << Count) - 1,
    Last is msb(Positives),
    reverse(Sets, Reversed),
    findall(Having, ( between(0, Last, Example), foldl(holder(Example), Reversed, 0, Having) ),
            Columns),
    Holders =.. [holders|Columns].

holder(Example, set(_, Mask, _), Having0, Having) :-
    Having is Having0 << 1 \/ getbit(Mask, Example).

dearer(Most, set(Cost, _, _)) :-
    Cost > Most.

% An upper bound: a knapsack of the sets, as if they were disjoint.
most_covered(Sets, Budget, Most) :-
    findall(0, between(0, Budget, _), Zeros),
    foldl(pack, Sets, Zeros, Totals),
    nth0(Budget, Totals, Most).

pack(set(Cost, Mask, _), Totals0, Totals) :-
    findall(Total,
            (   nth0(Budget, Totals0, Without),
                Left is Budget - Cost,
                (   Left >= 0
                ->  nth0(Left, Totals0, Others),
                    Total is max(Without, Others + popcount(Mask))
                ;   Total = Without
                )
            ),
            Totals).

cover(Problem, Pool, Nodes, Record) :-
    problem_world(Problem, world(_, _, _, Positives, _)),
    (   foldl(uncovered, Pool, Positives, 0)
    ->  greedy_cover(Pool, Positives, Greedy),
        cost(Greedy, Cost),
        arg(1, Record, Best),
        ( Cost < Best -> Below = Cost ; Below = Best ),
        (   Nodes == inf
        ->  doing("choosing among the clauses, to better a program of ~d", [Below])
        ;   true
        ),
        (   cheapest_cover(Pool, Positives, Below, Nodes, Cover)
        ->  keep(Problem, Cover, Record)
        ;   Cost < Best
        ->  keep(Problem, Greedy, Record)
        ;   true
        )
    ;   true
    ).

keep(Problem, Cover, Record) :-
    largest_first(Cover, Sorted),
    maplist(arg(3), Sorted, Bodies),
    confirm(Problem, Bodies),
    cost(Cover, Cost),
    nb_setarg(1, Record, Cost),
    nb_setarg(2, Record, Bodies).

cost(Cover, Cost) :-
    foldl(add_cost, Cover, 0, Cost).

add_cost(set(Price, _, _), Cost0, Cost) :-
    Cost is Cost0 + Price.

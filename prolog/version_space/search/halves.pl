:- module(vs_halves,
          [ halves_ways/3,              % +Edges, +Whole, -Ways
            survey/4                    % +Edges, -Used, -Lone, -Count
          ]).
:- use_module(hypergraph, [busiest/3, split/4]).
:- set_prolog_flag(optimise, true).

/** <module> Counting near the leaves, where each slot is taken by half of the choices

Slots, edges and ways are as in count.pl. Nothing is memoised, so edges may be in any form.
*/

%!  halves_ways(+Edges, +Whole, -Ways) is det.
%
%   Ways is to Whole as the sets of slots that meet every edge are to all sets.

halves_ways(Edges, Whole, Ways) :-
    survey(Edges, 0, Used, 0, Lone, 0, Count),
    (   Count =< 7
    ->  sieve(Edges, 0, Whole, Ways)
    ;   Lone > 0
    ->  split(Edges, Lone, _, Open),
        Share is Whole >> popcount(Lone),
        halves_ways(Open, Share, Ways)
    ;   popcount(Used) =< 15
    ->  truth_share(Edges, Used, Whole, Ways)
    ;   busiest(Edges, Used, Busiest),
        Bit is Busiest /\ -Busiest,
        branches(Edges, Bit, Taken, Left),
        Half is Whole >> 1,
        halves_ways(Taken, Half, With),
        halves_ways(Left, Half, Without),
        Ways is With + Without
    ).

branches([], _, [], []).
branches([Edge|Edges], Bit, Taken0, [Shorter|Left]) :-
    (   Edge /\ Bit =:= 0
    ->  Taken0 = [Edge|Taken],
        Shorter = Edge
    ;   Taken0 = Taken,
        Shorter is Edge - Bit
    ),
    branches(Edges, Bit, Taken, Left).

%!  survey(+Edges, -Used, -Lone, -Count) is det.
%
%   Used are the slots of any edge, and Lone those that are an edge by themselves.

survey(Edges, Used, Lone, Count) :-
    survey(Edges, 0, Used, 0, Lone, 0, Count).

survey([], Used, Used, Lone, Lone, Count, Count).
survey([Edge|Edges], Used0, Used, Lone0, Lone, Count0, Count) :-
    Used1 is Used0 \/ Edge,
    ( popcount(Edge) =:= 1 -> Lone1 is Lone0 \/ Edge ; Lone1 = Lone0 ),
    Count1 is Count0 + 1,
    survey(Edges, Used1, Used, Lone1, Lone, Count1, Count).

% Inclusion and exclusion: the ways of Edges that take none of the halves in Shunned.
% That takes 2^N steps for N edges, but each is one shift.
sieve([], Shunned, Whole, Ways) :-
    Ways is Whole >> popcount(Shunned).
sieve([Edge|Edges], Shunned, Whole, Ways) :-
    More is Shunned \/ Edge,
    (   More == Shunned
    ->  Ways = 0
    ;   Edges = [Last]
    ->  Ways is (Whole >> popcount(Shunned)) - (Whole >> popcount(Shunned \/ Last))
              - (Whole >> popcount(More)) + (Whole >> popcount(More \/ Last))
    ;   sieve(Edges, Shunned, Whole, All),
        sieve(Edges, More, Whole, Missing),
        Ways is All - Missing
    ).

% A truth table has a bit for each subset of 15 slots, so one AND settles 32,768 cases.
truth_share(Edges, Slots, Whole, Share) :-
    tables(Tables),
    conjunction(Edges, Slots, Tables, -1, Table),
    Share is popcount(Table) * Whole >> 15.

% A global variable is not copied each time that it is read.
tables(Tables) :-
    (   nb_current(vs_truth_tables, Tables)
    ->  true
    ;   findall(Table,
                ( between(0, 14, Slot), Table is ((1 << 32768) - 1) // ((1 << (1 << Slot)) + 1) ),
                List),
        Tables =.. [tables|List],
        nb_setval(vs_truth_tables, Tables)
    ).

% Table is an expression: what is worked out within one leaves no garbage.
conjunction([], _, _, Table, Table).
conjunction([Edge|Edges], Slots, Tables, Table0, Table) :-
    disjunction(Edge, Slots, Tables, Expression),
    conjunction(Edges, Slots, Tables, Expression /\ Table0, Table).

disjunction(Edge, Slots, Tables, Expression) :-
    Rest is Edge /\ (Edge - 1),
    Rank is popcount(Slots /\ (Edge xor (Edge - 1))),
    arg(Rank, Tables, Table),
    (   Rest =:= 0
    ->  Expression = Table
    ;   Expression = Others \/ Table,
        disjunction(Rest, Slots, Tables, Others)
    ).

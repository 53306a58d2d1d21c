:- module(vs_truth,
          [ truth_share/4               % +Edges, +Slots, +Whole, -Share
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting on few slots by a truth table

A truth table is an integer with a bit for each subset of 15 slots. So one AND
settles an edge in 32,768 cases.
*/

%!  truth_share(+Edges, +Slots, +Whole, -Share) is det.
%
%   Share is to Whole as the subsets of Slots that meet every edge are to all
%   subsets. There are at most 15 slots, and at least one edge.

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

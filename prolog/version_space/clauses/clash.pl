:- module(vs_clause_clash,
          [ clash_conflict/3            % +Search, +Clash, -Conflict
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3]).
:- use_module(pace, [doing/2]).
:- use_module(sample, [mistakes/5]).
:- use_module(shortest).
:- use_module(task, [signed/3]).

/** <module> A conflict among examples that have no order

To show that no clause fits takes a whole search, while one that fits is soon found.
A conflict must hold a mistake of every clause. So take a least set of examples with
a mistake of each clause found so far, and seek a clause that fits it. The first such
set that none fits is a conflict, and those clauses show that no example is spare.
*/

%!  clash_conflict(+Search, +Clash, -Conflict) is det.
%
%   No clause fits Clash, which is Positives-Negatives. Conflict lists some of them,
%   signed, that no clause fits and of which none is spare.

clash_conflict(Search, Positives-Negatives, Conflict) :-
    doing("seeking the examples that conflict", []),
    (   task_problem(Search, Positives, Negatives, Whole)
    ->  signed(Missed, Positives, []),  % by none()
        hit(Whole, [Missed], [], Conflict)
    ;   signed(Conflict, Positives, Negatives)
    ).

% Sets has the mistakes of each clause. Examples0 hits all of them but the first.
hit(Whole, Sets, Examples0, Conflict) :-
    Sets = [Latest|_],
    map_list_to_pairs(times_wrong(Sets), Latest, Counted),
    sort(1, @>=, Counted, [_-Hardest|_]),
    needed(Examples0, Sets, [Hardest], Examples),
    arg(1, Whole, Search),
    signed(Examples, Positives, Negatives),
    task_problem(Search, Positives, Negatives, Problem),
    (   shortest_body(Problem, 0, Body)
    ->  mistakes(Whole, [Body], inf, Missed, Admitted),
        signed(Mistakes, Missed, Admitted),
        hit(Whole, [Mistakes|Sets], Examples, Conflict)
    ;   Conflict = Examples
    ).

times_wrong(Sets, Example, Count) :-
    include(memberchk(Example), Sets, Having),
    length(Having, Count).

needed([], _, Examples, Examples).
needed([Example|Later], Sets, Kept, Examples) :-
    append(Later, Kept, Others),
    (   forall(member(Set, Sets), ( member(Other, Others), memberchk(Other, Set) ))
    ->  needed(Later, Sets, Kept, Examples)
    ;   needed(Later, Sets, [Example|Kept], Examples)
    ).

:- module(vs_clause_clash,
          [ clash_conflict/3            % +Search, +Clash, -Conflict
          ]).
:- use_module(library(lists), [append/3, reverse/2]).
:- use_module('../languages/clauses', [signed/3]).
:- use_module(pace, [doing/2]).
:- use_module(sample, [mistakes/5]).
:- use_module(shortest).

/** <module> A conflict among examples that have no order

To show that no clause fits takes a whole search, and to find the first example
at which a space collapsed takes many. So the examples are first cut down to a
few, which takes one.
*/

%!  clash_conflict(+Search, +Clash, -Conflict) is det.
%
%   No clause fits Clash, which is Positives-Negatives. Conflict lists some of them,
%   signed, that no clause fits and of which none is spare.

clash_conflict(Search, Positives-Negatives, Conflict) :-
    doing("seeking the examples that conflict", []),
    (   task_problem(Search, Positives, Negatives, Whole)
    ->  Positives = [First|_],
        grow(Whole, [+First], 0, [Last|Others]),
        reverse(Others, Earliest),
        needed(Earliest, Search, [Last], Conflict)
    ;   signed(Conflict, Positives, Negatives)
    ).

% Add a mistake of the shortest clause until there is no such clause.
grow(Whole, Examples0, Least, Examples) :-
    arg(1, Whole, Search),
    (   shortest(Search, Examples0, Least, Body)
    ->  mistakes(Whole, [Body], 1, Missed, Admitted),
        signed(Mistakes, Missed, Admitted),
        Mistakes = [Wrong|_],
        body_size(Body, Size),
        grow(Whole, [Wrong|Examples0], Size, Examples)
    ;   Examples = Examples0
    ).

needed([], _, Conflict, Conflict).
needed([Example|Examples], Search, Kept, Conflict) :-
    append(Examples, Kept, Others),
    (   memberchk(+_, Others),
        \+ shortest(Search, Others, 0, _)
    ->  needed(Examples, Search, Kept, Conflict)
    ;   needed(Examples, Search, [Example|Kept], Conflict)
    ).

shortest(Search, Examples, Least, Body) :-
    signed(Examples, Positives, Negatives),
    task_problem(Search, Positives, Negatives, Problem),
    shortest_body(Problem, Least, Body).

:- module(vs_clause_shortest,
          [ task_problem/4,             % +Search, +Positives, +Negatives, -Problem
            shortest_body/3,            % +Problem, +Least, -Body
            shortest_body/5,            % +Problem, +Reach, +Least, +Most, -Body
            body_size/2                 % +Body, -Size
          ]).
:- use_module(library(lists), [append/2]).
:- use_module(bias, [bias_heads/3]).
:- use_module(bodies).
:- use_module(sample).

/** <module> The shortest clause that fits, by iterative deepening */

%!  task_problem(+Search, +Positives, +Negatives, -Problem) is semidet.
%
%   Fails unless one head serves all of Positives.

task_problem(Search, Positives, Negatives, Problem) :-
    bias_heads(Search, Positives, [Head-_]),
    Head \== none,
    new_problem(Search, Head, Positives, Negatives, Problem).

%!  shortest_body(+Problem, +Least, -Body) is semidet.
%!  shortest_body(+Problem, +Reach, +Least, +Most, -Body) is semidet.
%
%   Body is the shortest within Reach (parts.pl) that fits Problem, if one has
%   at Most so many literals. None may have fewer than Least.

shortest_body(Problem, Least, Body) :-
    arg(1, Problem, Search),
    get_dict(max_body, Search, Most),
    shortest_body(Problem, all, Least, Most, Body).

shortest_body(Problem, Reach, Least, Most, Body) :-
    resampling(deepen(Problem, Reach, Least, Most, Body)).

deepen(Problem, Reach, Least, Most, Body) :-
    arg(1, Problem, Search),
    problem_world(Problem, World),
    want_all(World, Want),
    new_shelf(Search, Shelf),
    between(Least, Most, Size),
    body(hunt(Search, World, shortest, Want, Reach, any), Shelf, Size, _, Body),
    !,
    confirm(Problem, [Body]).

%!  body_size(+Body, -Size) is det.

body_size(Body, Size) :-
    append(Body, Literals),
    length(Literals, Size).

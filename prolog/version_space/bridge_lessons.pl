:- module(version_space_bridge_lessons,
          [ lesson_answer/2             % +Task, -Json
          ]).
:- autoload(elimination, [elimination_step/3]).
:- autoload(find_s, [find_s/2, dual_find_s/2]).
:- use_module(library(apply), [maplist/3]).
:- set_prolog_flag(optimise, true).

/** <module> The row-by-row algorithms, run for Python

Lessons are as in lattice.pl. In JSON, `bottom` is `null`, and any other hypothesis lists only the
attributes that it constrains, each as `[Place, Constraint]` or `[Place, From, To]`.
*/

%!  lesson_answer(+Task, -Json:string) is nondet.
%
%   Json is each answer of trace(Lesson, Limit), find_s(Lesson) or dual_find_s(Lesson). A step is
%   `[S, G, Candidates]`, and a candidate is `[Boundary, Hypothesis, Fate, Source]`.

lesson_answer(Task, Json) :-
    task_answer(Task, Answer),
    format(string(Json), "~q", [Answer]).

task_answer(trace(Lesson, Limit), [S, G, Candidates]) :-
    elimination_step(Lesson, Limit, step(S0, G0, Candidates0)),
    maplist(sparse, S0, S),
    maplist(sparse, G0, G),
    maplist(candidate, Candidates0, Candidates).
task_answer(find_s(Lesson), Answer) :-
    find_s(Lesson, Hypothesis),
    sparse(Hypothesis, Answer).
task_answer(dual_find_s(Lesson), Answer) :-
    dual_find_s(Lesson, Hypothesis),
    sparse(Hypothesis, Answer).

candidate(candidate(Side, Hypothesis0, Fate0, Source0), [Boundary, Hypothesis, Fate, Source]) :-
    string_upper(Side, Boundary),
    atom_string(Fate0, Fate),
    sparse(Hypothesis0, Hypothesis),
    sparse(Source0, Source).

sparse(bottom, null) :-
    !.
sparse(Hypothesis, Constraints) :-
    sparse(Hypothesis, 0, Constraints).

sparse([], _, []).
sparse([Constraint|Hypothesis], Place, Constraints0) :-
    (   Constraint == top
    ->  Constraints0 = Constraints
    ;   Constraint = From-To
    ->  Constraints0 = [[Place, From, To]|Constraints]
    ;   Constraints0 = [[Place, Constraint]|Constraints]
    ),
    Next is Place + 1,
    sparse(Hypothesis, Next, Constraints).

:- module(vs_problem,
          [ new_problem/3,              % +Attributes, +Examples, -Problem
            problem_attribute/4,        % +Problem, ?Place, -Attribute, -Known
            problem_rows/3,             % +Problem, -Positives, -Negatives
            has_positive/1,             % +Problem
            problem_property/3,         % +Problem, +Property, -Attribute
            free_property/3,            % +Problem, +Property, -Attribute
            projected/4,                % +Problem0, +Places, +Negatives, -Problem
            remembered/4                % +Problem, +Name, :Goal, -Value
          ]).
:- use_module('../attribute', [columns/3, kind/2, known_values/2, vector_row/2]).
:- use_module('../tables', [at/3]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(pairs), [pairs_keys_values/3]).

:- meta_predicate remembered(+, +, 2, -).

/** <module> Vectors of attributes, made ready for answers without boundary sets

After Hirsh, Mishra and Pitt (1997). A *problem* is problem(Attributes,
Positives, Negatives, Memo). Attributes has an argument Attribute-Known for each
*place*, where Known is the ordered set of the positives' values. An attribute
is *free* if that is empty. Positives and Negatives are rows.
*/

%!  new_problem(+Attributes, +Examples, -Problem) is det.
%
%   Examples are +Values or -Values, each with a list.

new_problem(Attributes, Examples, Problem) :-
    by_sign(Examples, Vectors, Others),
    maplist(vector_row, Vectors, Positives),
    maplist(vector_row, Others, Negatives),
    columns(Attributes, Vectors, Columns),
    maplist(known_values, Columns, Known),
    pairs_keys_values(Pairs, Attributes, Known),
    problem(Pairs, Positives, Negatives, Problem).

problem(Pairs, Positives, Negatives, problem(Table, Positives, Negatives, Memo)) :-
    compound_name_arguments(Table, attributes, Pairs),
    compound_name_arguments(Memo, memo, [?, ?, ?, ?, ?, ?, ?]).

by_sign([], [], []).
by_sign([Example|Examples], Positives, Negatives) :-
    (   Example = +Values
    ->  Positives = [Values|Rest],
        by_sign(Examples, Rest, Negatives)
    ;   Example = -Values,
        Negatives = [Values|Rest],
        by_sign(Examples, Positives, Rest)
    ).

%!  problem_attribute(+Problem, ?Place, -Attribute, -Known) is nondet.

problem_attribute(problem(Table, _, _, _), Place, Attribute, Known) :-
    arg(Place, Table, Attribute-Known).

%!  problem_rows(+Problem, -Positives, -Negatives) is det.

problem_rows(problem(_, Positives, Negatives, _), Positives, Negatives).

%!  has_positive(+Problem) is semidet.

has_positive(problem(_, [_|_], _, _)).

%!  problem_property(+Problem, +Property, -Attribute) is nondet.
%!  free_property(+Problem, +Property, -Attribute) is nondet.
%
%   The kind of Attribute has Property; for the second, it is also free.

problem_property(Problem, Property, Attribute) :-
    problem_attribute(Problem, _, Attribute, _),
    kind(Attribute, property(Property)).

free_property(Problem, Property, Attribute) :-
    problem_attribute(Problem, _, Attribute, []),
    kind(Attribute, property(Property)).

%!  projected(+Problem0, +Places, +Negatives, -Problem) is det.
%
%   Problem has the attributes at Places, and only the rows Negatives against it.

projected(problem(Table, Positives0, _, _), Places, Negatives0, Problem) :-
    maplist(at(Table), Places, Pairs),
    maplist(cut_row(Places), Positives0, Positives),
    maplist(cut_row(Places), Negatives0, Negatives),
    problem(Pairs, Positives, Negatives, Problem).

cut_row(Places, Row0, Row) :-
    maplist(at(Row0), Places, Values),
    vector_row(Values, Row).

%!  remembered(+Problem, +Name, :Goal, -Value) is det.
%
%   As call(Goal, Problem, Value), which is worked out only when first wanted.

remembered(Problem, Name, Goal, Value) :-
    arg(4, Problem, Memo),
    slot(Name, Slot),
    (   arg(Slot, Memo, ?)
    ->  \+ \+ ( call(Goal, Problem, Found), nb_setarg(Slot, Memo, Found) )
    ;   true
    ),
    arg(Slot, Memo, Value).

slot(narrowest, 1).
slot(collapsed, 2).
slot(menus, 3).
slot(parts, 4).
slot(scales, 5).
slot(size, 6).
slot(covered, 7).

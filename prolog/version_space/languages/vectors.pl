:- module(vs_vectors,
          [ vectors_language/4          % +Declaration, +Module, +Examples, -Language
          ]).
:- use_module('../attribute').
:- use_module('../search/specific', [must_be_listed/1]).
:- use_module('../space', [complain/3]).
:- use_module(vector_spaces).
:- autoload(vector_index, [vector_index/4, vectors_above/3]).
:- autoload(library(apply), [foldl/5, maplist/2, maplist/3, maplist/4, maplist/5]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [nth1/3]).
:- set_prolog_flag(optimise, true).

/** <module> Vectors of attributes, as a language

The data is vectors(Shape, Attributes, Module:Declarations). Shape is `bare` if
an instance is one node, and `vector` if it is a list. These are the relations
of language.pl; vector_spaces.pl answers for a space without them.

The declaration is attributes(List), or `inferred`, or `local`, which takes a bare
taxonomy to end at the examples' own root.
*/

:- public top/2, covers/3, more_general/3, generalisation/4, step_down/5, least_step/4,
          index/4, indexed_above/3.

%!  vectors_language(+Declaration, +Module, +Examples, -Language) is det.

vectors_language(Declaration, Module, Examples,
                 vs_vectors:vectors(Shape, Attributes, Module:Declarations)) :-
    declarations(Declaration, Examples, Shape, Declarations),
    foldl(example_values(Shape, Declarations), Examples, Vectors, 1, _),
    columns(Declarations, Vectors, Columns),
    maplist(attribute(Module, Shape), Declarations, Columns, Attributes).

declarations(attributes(List), _, vector, List) :-
    !,
    must_be(list, List).
declarations(_, [Example|_], vector, Declarations) :-
    arg(1, Example, Values),
    is_list(Values),
    !,
    findall(Name:unnamed, ( nth1(N, Values, _), atom_concat(x, N, Name) ), Declarations).
declarations(inferred, _, bare, [node:taxonomy]).
declarations(local, _, bare, [node:local]).

example_values(Shape, Declarations, Example, Values, Number, Next) :-
    arg(1, Example, Instance),
    instance_list(Shape, Declarations, "example ~d"-[Number], Instance, Values),
    Next is Number + 1.

attribute(Module, Shape, Declaration, Column, Attribute) :-
    known_values(Column, Values),
    declared_attribute(Module, Declaration, Values, Attribute),
    (   kind(Attribute, stranger(Values, Value, Error))
    ->  once(nth1(Number, Column, Value)),
        arg(1, Attribute, Name),
        (   Shape == bare
        ->  complain(Error, "in example ~d", [Number])
        ;   complain(Error, "~w of example ~d", [Name, Number])
        )
    ;   true
    ).

top(vectors(Shape, Attributes, _), Top) :-
    maplist(arg(4), Attributes, Vector),
    shaped(Shape, Vector, Top).

covers(vectors(Shape, Attributes, _), Hypothesis, Example) :-
    ( Example = +Instance -> Sign = (+) ; Example = -Instance, Sign = (-) ),
    (   Shape == bare
    ->  covers(Attributes, [Hypothesis], [Instance], Sign)
    ;   covers(Attributes, Hypothesis, Instance, Sign)
    ).

covers([], [], [], _).
covers([attribute(_, Kind, Domain, Top)|Attributes], [Constraint|Vector], [Value|Values], Sign) :-
    (   Constraint == Top
    ->  true
    ;   Value == (?)
    ->  Sign == (+)
    ;   Kind:covers(Domain, Constraint, Value)
    ),
    covers(Attributes, Vector, Values, Sign).

more_general(vectors(Shape, Attributes, _), General, Specific) :-
    shaped(Shape, Upper, General),
    shaped(Shape, Lower, Specific),
    maplist(at_or_above, Attributes, Upper, Lower).

generalisation(vectors(Shape, Attributes, _), Hypothesis, Instance, General) :-
    shaped(Shape, Values, Instance),
    (   Hypothesis == none()
    ->  maplist(narrowest, Attributes, Values, Vector)
    ;   shaped(Shape, Vector0, Hypothesis),
        maplist(widened, Attributes, Values, Vector0, Vector)
    ),
    shaped(Shape, Vector, General).

% A missing value may be any value.
narrowest(Attribute, Value, Constraint) :-
    (   Value == (?)
    ->  must_be_finite(Attribute),
        kind(Attribute, narrowest([], Constraint))
    ;   kind(Attribute, narrowest([Value], Constraint))
    ).

step_down(vectors(Shape, Attributes, _), S, Hypothesis, Instance, Specific) :-
    ( S == [none()] -> maplist(must_be_listed, Attributes) ; true ),
    shaped(Shape, Values, Instance),
    shaped(Shape, Vector0, Hypothesis),
    one_changed(Attributes, any_step, Values, Vector0, Vector),
    shaped(Shape, Vector, Specific).

one_changed([Attribute|_], Step, [Value|_], [Constraint0|Rest], [Constraint|Rest]) :-
    call(Step, Attribute, Value, Constraint0, Constraint).
one_changed([_|Attributes], Step, [_|Values], [Constraint|Rest0], [Constraint|Rest]) :-
    one_changed(Attributes, Step, Values, Rest0, Rest).

% Steps on different attributes are never above one another.
least_step(vectors(Shape, Attributes, _), Hypothesis, Instance, Specific) :-
    maplist(must_be_listed, Attributes),
    shaped(Shape, Values, Instance),
    shaped(Shape, Vector0, Hypothesis),
    one_changed(Attributes, least_exclusion, Values, Vector0, Vector),
    shaped(Shape, Vector, Specific).

any_step(Attribute, Value, Constraint0, Constraint) :-
    kind(Attribute, step(Constraint0, Value, Constraint)).

least_exclusion(Attribute, Value, Constraint0, Constraint) :-
    (   kind(Attribute, property(nested_steps))
    ->  kind(Attribute, least_step(Constraint0, Value, Constraint))
    ;   any_step(Attribute, Value, Constraint0, Constraint),
        \+ must_cover(Attribute, Constraint, Value)
    ).

index(Data, Upper, Lower, Index) :-
    vector_index(Data, Upper, Lower, Index).

indexed_above(Index, Hypothesis, Number) :-
    vectors_above(Index, Hypothesis, Number).

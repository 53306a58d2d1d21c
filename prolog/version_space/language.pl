:- module(vs_language,
          [ read_examples/4,            % +Declared, +Examples, -Language, -Rows
            read_instance/3,            % +Language, +Instance, -Values
            shaped/3,                   % +Language, ?Vector, ?Term
            columns/3,                  % +Attributes, +Vectors, -Columns
            domain_graph/2,             % +Domain, -Graph
            real_valued/1               % +Language
          ]).
:- use_module(hypergraph, [allow_huge_integers/0]).
:- use_module(taxonomy).
:- autoload(reals, [numbers_grid/2, number_position/3]).
:- autoload(library(apply), [foldl/5, include/3, maplist/3, maplist/4]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(lists), [list_to_set/2, member/2, nth1/3, same_length/2]).
:- autoload(library(ordsets), [ord_del_element/3, ord_subtract/3]).

/** <module> The user's attributes and examples, checked

What the user *declared* is Module:attributes(List), or Module:inferred, or
Module:local. The last is as `inferred`, but takes a bare taxonomy to end at
the examples' own root.

A *language* is language(Shape, Attributes). Shape is `bare` if an instance is
one node, and `vector` if it is a list. An attribute is Name:Domain, and a
*domain* is flat(Values), nodes(Relation, Top), between(Low, High) or
reals(Grid). A *row* is +Values or -Values, always with a list, in which `?` is
a missing value and a real number is its position, as in reals.pl.
*/

%!  read_examples(+Declared, +Examples, -Language, -Rows) is det.
%
%   Rows are Examples, and Language is what Declared means for them.

read_examples(Module:Declared, Examples, language(Shape, Attributes), Rows) :-
    allow_huge_integers,
    must_be(list, Examples),
    declarations(Declared, Examples, Shape, Declarations),
    foldl(row(Shape, Declarations), Examples, Written, 1, _),
    maplist(arg(1), Written, Vectors),
    columns(Declarations, Vectors, Columns),
    maplist(attribute(Module, Shape), Declarations, Columns, Attributes),
    (   real_valued(language(Shape, Attributes))
    ->  maplist(placed_row(Attributes), Written, Rows)
    ;   Rows = Written
    ).

%!  real_valued(+Language) is semidet.
%
%   True when some attribute is a real number, so that a space is empty or infinite.

real_valued(language(_, Attributes)) :-
    memberchk(_:reals(_), Attributes).

placed_row(Attributes, Written, Row) :-
    signed(Written, Values, Row, Placed),
    maplist(placed, Attributes, Values, Placed).

placed(_:Domain, Value, Placed) :-
    (   Domain = reals(Grid),
        Value \== (?)
    ->  number_position(Grid, Value, Placed)
    ;   Placed = Value
    ).

declarations(attributes(List), _, vector, Declarations) :-
    !,
    must_be(list, List),
    maplist(declaration, List, Declarations).
declarations(_, [Example|_], vector, Declarations) :-
    compound(Example),
    arg(1, Example, Values),
    is_list(Values),
    !,
    findall(Name:inferred, (nth1(N, Values, _), atom_concat(x, N, Name)), Declarations).
declarations(inferred, _, bare, [node:taxonomy]).
declarations(local, _, bare, [node:local]).

declaration(Declaration, Name:Domain) :-
    (   atom(Declaration)
    ->  Name:Domain = Declaration:nominal
    ;   must_be(ground, Declaration),
        Declaration = Name:Domain,
        atom(Name),
        well_formed(Domain)
    ->  true
    ;   complain(domain_error(attribute, Declaration),
                 "write Name, Name:[Value, ...], Name:taxonomy, Name:under(Node), \c
                  Name:taxonomy(Predicate), Name:between(Low, High) or Name:numeric", [])
    ).

well_formed(nominal).
well_formed(numeric).
well_formed(taxonomy).
well_formed(under(_)).
well_formed(taxonomy(Closure)) :-
    callable(Closure).
well_formed(between(Low, High)) :-
    integer(Low),
    integer(High),
    Low =< High.
well_formed(Values) :-
    is_list(Values),
    \+ ( member(Value, Values), ( Value == (?) ; reserved(Value) ) ).

reserved(any()).
reserved(none()).

row(Shape, Attributes, Example, Row, Number, Next) :-
    Next is Number + 1,
    (   ground(Example),
        signed(Example, Instance, Row, Values)
    ->  values(Shape, Attributes, "example ~d"-[Number], Instance, Values)
    ;   ground(Example)
    ->  complain(type_error(example, Example),
                 "example ~d: write +(Instance) or -(Instance)", [Number])
    ;   complain(instantiation_error, "example ~d: write ? for a missing value", [Number])
    ).

signed(+Instance, Instance, +Values, Values).
signed(-Instance, Instance, -Values, Values).

values(Shape, Attributes, Format-Arguments, Instance, Values) :-
    shaped(language(Shape, Attributes), Values, Instance),
    (   \+ same_length(Attributes, Values)
    ->  length(Attributes, Count),
        complain(type_error(instance, Instance), "~@ needs a list of length ~d",
                 [format(Format, Arguments), Count])
    ;   member(Value, Values),
        reserved(Value)
    ->  complain(type_error(value, Value), "~@: write ? for a missing value",
                 [format(Format, Arguments)])
    ;   true
    ).

%!  shaped(+Language, ?Vector, ?Term) is det.
%
%   Term is the instance or hypothesis Vector as the user writes it.

shaped(language(Shape, _), Vector, Term) :-
    (   Shape == bare
    ->  Vector = [Term]
    ;   Vector = Term
    ).

%!  columns(+Attributes, +Vectors, -Columns) is det.
%
%   Columns has, for each attribute, its value in each of Vectors.

columns([], _, []).
columns([_|Attributes], Vectors, [Column|Columns]) :-
    heads(Vectors, Column, Rests),
    columns(Attributes, Rests, Columns).

heads([], [], []).
heads([[Value|Rest]|Vectors], [Value|Column], [Rest|Rests]) :-
    heads(Vectors, Column, Rests).

attribute(Module, Shape, Name:Declared, Column, Name:Domain) :-
    sort(Column, Distinct),
    ord_del_element(Distinct, ?, Known),
    domain(Declared, Module, Known, Domain),
    (   stranger(Domain, Known, Value, Error)
    ->  once(nth1(Number, Column, Value)),
        (   Shape == bare
        ->  complain(Error, "in example ~d", [Number])
        ;   complain(Error, "~w of example ~d", [Name, Number])
        )
    ;   true
    ).

domain([], _, _, flat([])).
domain([Value|Values], _, _, flat(Set)) :-
    list_to_set([Value|Values], Set).
domain(nominal, _, Known, flat(Known)).
domain(between(Low, High), _, _, between(Low, High)).
domain(numeric, _, Known, reals(Grid)) :-
    include(finite, Known, Numbers),
    numbers_grid(Numbers, Grid).
domain(taxonomy, Module, _, nodes(Relation, Top)) :-
    relation(Module, Relation),
    relation_top(Relation, Top).
domain(taxonomy(Closure), Module, _, nodes([Home:Plain], Top)) :-
    strip_module(Module:Closure, Home, Plain),
    relation_top([Home:Plain], Top).
domain(under(Top), Module, _, nodes(Relation, Top)) :-
    relation(Module, Relation),
    (   is_node(Relation, Top)
    ->  true
    ;   complain(existence_error(taxonomy_node, Top), "in ~q", [under(Top)])
    ).
domain(local, Module, Known, nodes(Relation, Top)) :-
    relation(Module, Relation),
    nodes_top(Relation, Known, Top).
domain(inferred, Module, Known, Domain) :-
    module_relation(Module, Relation),
    (   member(Value, Known),
        is_node(Relation, Value)
    ->  domain(local, Module, Known, Domain)
    ;   Domain = flat(Known)
    ).

finite(Value) :-
    number(Value),
    abs(Value) < inf.

relation(Module, Relation) :-
    module_relation(Module, Relation),
    (   Relation == []
    ->  complain(existence_error(procedure, Module:dgeneralizes/2),
                 "load a taxonomy, or give each example as a list of values", [])
    ;   true
    ).

% Value is one of the ordered set Known that Domain lacks.
stranger(flat(Values), Known, Value, domain_error(oneof(Values), Value)) :-
    sort(Values, Declared),
    ord_subtract(Known, Declared, [Value|_]).
stranger(between(Low, High), Known, Value, Error) :-
    member(Value, Known),
    (   integer(Value)
    ->  \+ between(Low, High, Value),
        Error = domain_error(between(Low, High), Value)
    ;   Error = type_error(integer, Value)
    ).
stranger(reals(_), Known, Value, type_error(finite_number, Value)) :-
    member(Value, Known),
    \+ finite(Value).
stranger(nodes(Relation, _), Known, Value, existence_error(taxonomy_node, Value)) :-
    member(Value, Known),
    \+ is_node(Relation, Value).
stranger(nodes(Relation, Top), Known, Value, domain_error(under(Top), Value)) :-
    ancestry(nodes(Relation, Top), Known, Codes, _),
    nth1(Place, Codes, outside),
    nth1(Place, Known, Value).

%!  read_instance(+Language, +Instance, -Values) is det.
%
%   Values is the list that a row would have for Instance, which is to be classified.
%   A nominal value may be new, and a number may be out of range.

read_instance(language(Shape, Attributes), Instance, Values) :-
    must_be(ground, Instance),
    values(Shape, Attributes, "the instance"-[], Instance, Written),
    maplist(check_value, Attributes, Written),
    maplist(placed, Attributes, Written, Values).

check_value(Name:Domain, Value) :-
    (   Value \== (?),
        stranger(Domain, [Value], _, Error),
        Error \= domain_error(_, _)
    ->  complain(Error, "~w of the instance", [Name])
    ;   true
    ).

%!  domain_graph(+Domain, -Graph) is det.
%
%   Graph is the whole of a taxonomy, or of a flat domain under any(), in the
%   form that ancestry/4 gives.

domain_graph(flat(Values), [any()-[]|Graph]) :-
    findall(Value-[0], member(Value, Values), Graph).
domain_graph(nodes(Relation, Top), Graph) :-
    all_nodes(Relation, Nodes),
    ancestry(nodes(Relation, Top), Nodes, _, Graph).

complain(Error, Format, Arguments) :-
    format(atom(Message), Format, Arguments),
    throw(error(Error, context(_, Message))).

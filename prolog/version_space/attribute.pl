:- module(vs_attribute,
          [ declared_attribute/4,       % +Module, +Declaration, +Values, -Attribute
            kind/2,                     % +Attribute, +Goal
            must_cover/3,               % +Attribute, +Constraint, +Value
            at_or_above/3,              % +Attribute, +General, +Specific
            widened/4,                  % +Attribute, +Value, +Constraint0, -Constraint
            known_values/2,             % +Column, -Values
            columns/3,                  % +Attributes, +Vectors, -Columns
            vector_row/2,               % ?Vector, ?Row
            column/3                    % +Rows, +Place, -Column
          ]).
:- use_module(space, [complain/3]).
:- autoload('kinds/nominal', [nominal_domain/3]).
:- autoload('kinds/ordered', [ordered_domain/2]).
:- autoload('kinds/range', [range_domain/2]).
:- autoload('kinds/real', [real_domain/2]).
:- autoload('kinds/sets', [sets_domain/3]).
:- autoload('kinds/taxonomy', [taxonomy_domain/4]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [selectchk/3]).
:- set_prolog_flag(optimise, true).

/** <module> Attributes, and what is asked of their kinds

An *attribute* is attribute(Name, Kind, Domain, Top). Kind is the module of a
file in kinds/, which defines these, each with Domain as one more argument in
front. Values is an ordered set. No value is missing (`?`), and no constraint
that comes in is the top, unless that is said.

The order of constraints:

  - top(-Top)
  - stranger(+Values, -Value, -Error)
    Value is one of the ordered set Values that the domain lacks.
  - normal(+Term, -Constraint)
    Term, which is ground, is a way to write Constraint.
  - covers(+Constraint, +Value), above(+General, +Specific)
  - above_each(+Constraints, +Bitsets, -Unions)
    For each of an ordered set, the union of the Bitsets of those at or above it.
  - narrowest(+Values, -Constraint)
    The most specific constraints that cover Values, which may be none, in order.
  - generalisation(+Constraint0, +Value, -Constraint)
    The minimal ones that cover a value which Constraint0 misses.
  - step(+Constraint0, +Value, -Constraint)
    The steps down, perhaps from the top, at a negative's value, perhaps missing.
  - text(+Name, +Constraint, -Text)

The search, as in search/menus.pl:

  - menus(+Positives, +Negatives, -Menus), places(+Menu, +Values, -Places)
  - constraint(+Labels, -Constraint)
    What entries of different menus stand for together, the most general first.

Questions, as in answers/probes.pl:

  - values(-Values)
    A list, or between(Low, High), in the order that breaks ties.
  - start(-Value), end(+Positives, +Negatives, :IsNegative, -Width, -Value)
    Only with the property `ends`.
  - property(?Property)
    `ends`: its constraints are intervals. `endless`: there are infinitely many.
    `unlisted`: they cannot be listed. `by_name`: its labels sort as ties are broken.
    `growing`: a new value brings constraints that cover the old ones too.
    empty(Count): so many choices from its menus stand for no constraint, while no
    positive has a value. `nested_steps`: one step may be below another, so it has
    least_step(+Constraint0, +Value, -Constraint) for the most general that exclude Value.
*/

%!  declared_attribute(+Module, +Declaration, +Values, -Attribute) is det.
%
%   Attribute is what Declaration means for a column with these Values.

declared_attribute(Module, Declaration, Values, attribute(Name, Kind, Domain, Top)) :-
    (   \+ ground(Declaration)
    ->  complain(instantiation_error, "in the attribute ~p", [Declaration])
    ;   ( Declaration = Name:Form -> true ; Name:Form = Declaration:named ),
        atom(Name),
        domain(Form, Module, Values, Kind:Domain)
    ->  Kind:top(Domain, Top)
    ;   complain(domain_error(attribute, Declaration),
                 "write Name, Name:[Value, ...], Name:nominal, Name:taxonomy, Name:under(Node), \c
                  Name:taxonomy(Predicate), Name:between(Low, High), Name:numeric, \c
                  Name:ordered([Value, ...]) or Name:sets([Value, ...])", [])
    ).

% The first that succeeds counts, so a column that is not made of nodes is nominal.
domain(Form, Module, Values, vs_taxonomy:Domain) :-
    memberchk(Form, [taxonomy, taxonomy(_), taxonomy(_, _), under(_), named, unnamed, local]),
    taxonomy_domain(Form, Module, Values, Domain).
domain(between(Low, High), _, _, vs_range:Domain) :-
    range_domain(between(Low, High), Domain).
domain(numeric, _, Values, vs_real:Domain) :-
    real_domain(Values, Domain).
domain(ordered(Values), _, _, vs_ordered:Domain) :-
    ordered_domain(Values, Domain).
domain(Form, _, Values, vs_sets:Domain) :-
    memberchk(Form, [sets, sets(_)]),
    sets_domain(Form, Values, Domain).
domain(Form, _, Values, vs_nominal:Domain) :-
    nominal_domain(Form, Values, Domain).

%!  kind(+Attribute, +Goal) is nondet.
%
%   Asks Goal of the kind of Attribute.

kind(attribute(_, Kind, Domain, _), Goal) :-
    Goal =.. [Name|Arguments],
    Call =.. [Name, Domain|Arguments],
    Kind:Call.

%!  must_cover(+Attribute, +Constraint, +Value) is semidet.
%
%   Only the top is sure to cover a missing value.

must_cover(attribute(_, Kind, Domain, Top), Constraint, Value) :-
    (   Constraint == Top
    ->  true
    ;   Value \== (?),
        Kind:covers(Domain, Constraint, Value)
    ).

%!  at_or_above(+Attribute, +General, +Specific) is semidet.

at_or_above(attribute(_, Kind, Domain, Top), General, Specific) :-
    (   ( General == Top ; General == Specific )
    ->  true
    ;   Specific \== Top,
        Kind:above(Domain, General, Specific)
    ).

%!  widened(+Attribute, +Value, +Constraint0, -Constraint) is multi.
%
%   Constraint is a minimal generalisation of Constraint0 that may cover Value.

widened(Attribute, Value, Constraint0, Constraint) :-
    (   ( Value == (?) ; must_cover(Attribute, Constraint0, Value) )
    ->  Constraint = Constraint0
    ;   kind(Attribute, generalisation(Constraint0, Value, Constraint))
    ).

%!  known_values(+Column, -Values) is det.

known_values(Column, Values) :-
    sort(Column, Distinct),
    ( memberchk(?, Distinct) -> selectchk(?, Distinct, Values) ; Values = Distinct ).

%!  columns(+Attributes, +Vectors, -Columns) is det.
%
%   Columns has, for each attribute, its value in each of Vectors.

columns(Attributes, Vectors, Columns) :-
    maplist(vector_row, Vectors, Rows),
    columns(Attributes, 1, Rows, Columns).

columns([], _, _, []).
columns([_|Attributes], Place, Rows, [Column|Columns]) :-
    column(Rows, Place, Column),
    Next is Place + 1,
    columns(Attributes, Next, Rows, Columns).

%!  vector_row(?Vector, ?Row) is det.
%
%   A *row* is a term with a value for each place.

vector_row(Vector, Row) :-
    compound_name_arguments(Row, row, Vector).

%!  column(+Rows, +Place, -Column) is det.

column([], _, []).
column([Row|Rows], Place, Column0) :-
    arg(Place, Row, Value),
    Column0 = [Value|Column],
    column(Rows, Place, Column).

:- module(vs_menus,
          [ problem_menus/3,            % +Problem, -Menus, -Negatives
            value_place/4,              % +Attribute, +Value, +Menu, -Place
            values_places/4,            % +Attribute, +Menus, +Column, -Columns
            labels_vector/4             % +Problem, +Which, +Labels, -Vector
          ]).
:- use_module('../attribute').
:- use_module('../budget', [check_time/0]).
:- use_module('../tables', [numbered/3]).
:- use_module(problem).
:- use_module(specific, [must_be_listed/1]).
:- autoload(library(apply), [exclude/3, maplist/3, maplist/4]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [append/2, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> The constraints that cover every positive, and the negatives that matter

A *menu* is menu(Key, Entries), for an attribute or a part of it that is chosen by
itself, such as an end of an interval. Key is for its kind's use. An *entry* is
entry(Label, Parents, Weight), and stands for Weight constraints. Entries count
from 0, which is the top, and come after their parents. No entry labelled spare(_)
is in G. A hypothesis takes one entry from each menu.

A value's *place* in a menu is the lowest entry that covers it, or a list of
several, or but(Entry, Count) if Count of that entry's constraints miss it. No
negative's place is of the last form, and a missing value's is 0.
*/

%!  problem_menus(+Problem, -Menus, -Negatives) is det.
%
%   Menus has an argument for each attribute: a list of its menus that offer a
%   choice. Negatives has Places-Row, with a place for each of those menus, for
%   enough of the negatives that excluding them excludes all.

problem_menus(Problem, Menus, Negatives) :-
    remembered(Problem, menus, lay_out, Menus-Negatives).

lay_out(Problem, Table-Negatives) :-
    problem_rows(Problem, _, Rows),
    findall(Place, problem_attribute(Problem, Place, _, _), Places),
    maplist(attribute_menus(Problem, Rows), Places, Lists, Nested),
    compound_name_arguments(Table, menus, Lists),
    append(Nested, Columns),
    columns(Rows, Columns, Vectors),
    pairs_keys_values(Pairs, Vectors, Rows),
    sort(1, @<, Pairs, Distinct),
    append(Lists, Menus),
    maplist(shape, Menus, Shapes),
    (   memberchk(chain, Shapes)
    ->  nearest(Distinct, Shapes, Negatives)
    ;   Negatives = Distinct
    ).

attribute_menus(Problem, Rows, Place, Menus, Columns) :-
    check_time,
    problem_attribute(Problem, Place, Attribute, Known),
    ( Known == [] -> must_be_listed(Attribute) ; true ),
    column(Rows, Place, Column),
    known_values(Column, Values),
    kind(Attribute, menus(Known, Values, All)),
    exclude(subsumes_term(menu(_, [_])), All, Menus),
    values_places(Attribute, Menus, Column, Columns).

%!  value_place(+Attribute, +Value, +Menu, -Place) is det.

value_place(Attribute, Value, Menu, Place) :-
    kind(Attribute, places(Menu, [Value], [Place])).

%!  values_places(+Attribute, +Menus, +Column, -Columns) is det.
%
%   Columns has, for each of Menus, the place of each value of Column.

values_places(_, [], _, []) :-
    !.
values_places(Attribute, Menus, Column, Columns) :-
    known_values(Column, Values),
    numbered(Values, 2, Pairs),
    ord_list_to_assoc(Pairs, Numbers),
    maplist(value_number(Numbers), Column, Coded),
    maplist(menu_column(Attribute, Values, Coded), Menus, Columns).

value_number(Numbers, Value, Number) :-
    ( get_assoc(Value, Numbers, Own) -> Number = Own ; Number = 1 ).

menu_column(Attribute, Values, Coded, Menu, Column) :-
    check_time,
    kind(Attribute, places(Menu, Values, Places)),
    Table =.. [places, 0|Places],
    look_up(Coded, Table, Column).

look_up([], _, []).
look_up([Number|Numbers], Table, [Place|Places]) :-
    arg(Number, Table, Found),
    Place = Found,
    look_up(Numbers, Table, Places).

shape(menu(_, [_|Entries]), Shape) :-
    ( Entries = [_, _|_], linked(Entries, 0) -> Shape = chain ; Shape = other ).

linked([], _).
linked([entry(_, [Parent], _)|Entries], Parent) :-
    Next is Parent + 1,
    linked(Entries, Next).

% One negative implies another if it is at least as deep in every menu. Dropping
% those that are implied only saves work, so it stops when that seems to be dearer.
nearest(Negatives0, Shapes, Negatives) :-
    findall(Depth, ( member(Places-_, Negatives0), depth(Places, Shapes, 0, Depth) ), Depths),
    pairs_keys_values(Pairs, Depths, Negatives0),
    sort(1, @>=, Pairs, Sorted),
    pairs_values(Sorted, Deepest),
    length(Deepest, Count),
    Effort is 64*Count,
    unimplied(Deepest, Shapes, Effort, Negatives).

depth([], [], Depth, Depth).
depth([Place|Places], [Shape|Shapes], Depth0, Depth) :-
    (   Shape == chain, integer(Place)
    ->  Depth1 is Depth0 + Place
    ;   Place == 0
    ->  Depth1 = Depth0
    ;   Depth1 is Depth0 + 1
    ),
    depth(Places, Shapes, Depth1, Depth).

unimplied([Places-Row|Others0], Shapes, Effort, [Places-Row|Negatives]) :-
    Effort > 0,
    !,
    check_time,
    exclude(implied(Shapes, Places), Others0, Others),
    length(Others, Count),
    Left is Effort - Count,
    unimplied(Others, Shapes, Left, Negatives).
unimplied(Negatives, _, _, Negatives).

implied(Shapes, Deep, Shallow-_) :-
    as_deep(Shapes, Deep, Shallow).

as_deep([], [], []).
as_deep([Shape|Shapes], [Place|Places], [Other|Others]) :-
    (   Shape == chain, integer(Place), integer(Other)
    ->  Place >= Other
    ;   Other == 0
    ->  true
    ;   Other == Place
    ),
    as_deep(Shapes, Places, Others).

%!  labels_vector(+Problem, +Which, +Labels, -Vector) is nondet.
%
%   Vector is `each` hypothesis, or the `widest`, that Labels stand for. They are
%   Place-Label. Fails if some attribute's labels stand for no constraint.

labels_vector(Problem, Which, Labels, Vector) :-
    keysort(Labels, Sorted),
    group_pairs_by_key(Sorted, Groups),
    vector(Groups, 1, Problem, Which, Vector).

vector(Groups0, Place, Problem, Which, Vector) :-
    (   problem_attribute(Problem, Place, Attribute, _)
    ->  (   Groups0 = [Place-Labels|Groups]
        ->  kind(Attribute, constraint(Labels, Constraint)),
            ( Which == widest -> ! ; true )
        ;   Groups = Groups0,
            arg(4, Attribute, Constraint)
        ),
        Vector = [Constraint|Rest],
        Next is Place + 1,
        vector(Groups, Next, Problem, Which, Rest)
    ;   Vector = []
    ).

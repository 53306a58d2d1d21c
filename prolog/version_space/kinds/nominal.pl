:- module(vs_nominal,
          [ nominal_domain/3            % +Form, +Values, -Domain
          ]).
:- autoload(library(apply), [foldl/5, maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [list_to_set/2, member/2]).
:- autoload(library(ordsets), [ord_subtract/3]).

/** <module> Unordered values

A domain is values(List, Set): the values as declared, and as an ordered set.
A constraint is one of them. The predicates are those of attribute.pl.
*/

:- public top/2, stranger/4, normal/3, covers/3, above/3, above_each/4, narrowest/3,
          generalisation/4, step/4, text/4, menus/4, places/4, constraint/3, values/2, property/2.

%!  nominal_domain(+Form, +Values, -Domain) is semidet.

nominal_domain(Form, Values, values(Values, Values)) :-
    memberchk(Form, [nominal, named, unnamed]),
    !.
nominal_domain(Form, _, values(List, Set)) :-
    is_list(Form),
    sort(Form, Set),
    \+ ( member(Reserved, [?, any(), none()]), memberchk(Reserved, Set) ),
    ( Form == Set -> List = Set ; list_to_set(Form, List) ).

top(_, any()).

stranger(values(List, Set), Values, Value, domain_error(oneof(List), Value)) :-
    ord_subtract(Values, Set, [Value|_]).

normal(values(_, Set), Value, Value) :-
    memberchk(Value, Set).

covers(_, Value, Value).

above(_, Value, Value).

above_each(_, _, Bitsets, Bitsets).

narrowest(values(List, _), Values, Constraint) :-
    (   Values == [],
        List \== []
    ->  member(Constraint, List)
    ;   Values = [Value]
    ->  Constraint = Value
    ;   Constraint = any()
    ).

generalisation(_, _, _, any()).

step(values(List, _), any(), _, Value) :-
    member(Value, List).

text(_, Name, Value, Text) :-
    format(string(Text), "~w = ~q", [Name, Value]).

% The top, and below it the value that the positives share or, if they have none, every value.
menus(_, [_, _|_], _, []) :-
    !.
menus(values(List, _), Positives, _, [menu(Places, [entry(any(), [], 1)|Entries])]) :-
    ( Positives == [] -> Values = List ; Values = Positives ),
    foldl(value_entry, Values, Pairs, 1-Entries, _-[]),
    list_to_assoc(Pairs, Places).

value_entry(Value, Value-Place, Place-[entry(Value, [0], 1)|Entries], Next-Entries) :-
    Next is Place + 1.

places(_, menu(Places, _), Values, Found) :-
    maplist(place(Places), Values, Found).

place(Places, Value, Place) :-
    ( get_assoc(Value, Places, Own) -> Place = Own ; Place = 0 ).

constraint(_, [Constraint], Constraint).

values(values(List, _), List).

property(_, _) :-
    fail.

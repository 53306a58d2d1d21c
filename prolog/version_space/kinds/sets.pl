:- module(vs_sets,
          [ sets_domain/3               % +Form, +Values, -Domain
          ]).
:- use_module('../search/hypergraph', [bitwise_or/3]).
:- use_module('../tables', [numbered/3]).
:- use_module(nominal, [nominal_domain/3]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3, partition/4]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [member/2, select/3, selectchk/3]).
:- autoload(library(ordsets), [ord_intersection/4]).
:- set_prolog_flag(optimise, true).

/** <module> Sets of unordered values (internal disjunction)

A domain is that of nominal.pl. A constraint is oneof(Values), with some of the
values but not all, as they were declared. Subsets are never listed: each value
that no positive has is a menu of its own, `in` or out(Value). The predicates are
those of attribute.pl.
*/

:- public top/2, stranger/4, normal/3, covers/3, above/3, above_each/4, narrowest/3,
          generalisation/4, step/4, text/4, menus/4, places/4, constraint/3, values/2,
          property/2.

%!  sets_domain(+Form, +Values, -Domain) is semidet.

sets_domain(sets, Values, Domain) :-
    nominal_domain(nominal, Values, Domain).
sets_domain(sets(List), Values, Domain) :-
    is_list(List),
    nominal_domain(List, Values, Domain).

% Inside and Outside are the domain's values that are, and are not, among Some.
divided(values(List, Sorted), Some, Inside, Outside) :-
    sort(Some, Set),
    (   List == Sorted
    ->  ord_intersection(Set, List, Inside, Outside)
    ;   numbered(Set, 1, Pairs),
        ord_list_to_assoc(Pairs, Assoc),
        partition(among(Assoc), List, Inside, Outside)
    ).

among(Assoc, Value) :-
    get_assoc(Value, Assoc, _).

set(Domain, Some, Constraint) :-
    divided(Domain, Some, Inside, Outside),
    ( Outside == [] -> Constraint = any() ; Constraint = oneof(Inside) ).

top(_, any()).

stranger(Domain, Values, Value, Error) :-
    vs_nominal:stranger(Domain, Values, Value, Error).

normal(Domain, oneof([Value|Values]), Constraint) :-
    is_list(Values),
    sort([Value|Values], Set),
    \+ stranger(Domain, Set, _, _),
    set(Domain, Set, Constraint).

covers(_, oneof(Values), Value) :-
    memberchk(Value, Values).

% Both are in the order of the domain.
above(_, oneof(General), oneof(Specific)) :-
    subsequence(General, Specific).

subsequence([], []).
subsequence([Value|Values], Some) :-
    ( Some = [Value|Rest] -> subsequence(Values, Rest) ; subsequence(Values, Some) ).

% Lacking has, for each value, the union of the Bitsets of the sets that leave it out.
above_each(values(List, _), Constraints, Bitsets, Unions) :-
    maplist(arg(1), Constraints, Sets),
    findall(0, member(_, List), Zeros),
    foldl(add_lacking(List), Sets, Bitsets, Zeros, Lacking),
    foldl(bitwise_or, Bitsets, 0, All),
    maplist(lacking_none(List, Lacking, All), Sets, Unions).

add_lacking([], _, _, [], []).
add_lacking([Value|List], Set0, Bitset, [Old|Olds], [New|News]) :-
    ( Set0 = [Value|Set] -> New = Old ; Set = Set0, New is Old \/ Bitset ),
    add_lacking(List, Set, Bitset, Olds, News).

lacking_none([], [], Union, _, Union).
lacking_none([Value|List], [Lacks|Lacking], Union0, Set0, Union) :-
    (   Set0 = [Value|Set]
    ->  ( Lacks =:= 0 -> Union1 = Union0 ; Union1 is Union0 xor (Union0 /\ Lacks) )
    ;   Set = Set0,
        Union1 = Union0
    ),
    lacking_none(List, Lacking, Union1, Set, Union).

narrowest(Domain, Values, Constraint) :-
    (   Values == [],
        Domain = values([_, _|_], _)
    ->  arg(1, Domain, List),
        member(Value, List),
        Constraint = oneof([Value])
    ;   Values == []
    ->  Constraint = any()
    ;   set(Domain, Values, Constraint)
    ).

generalisation(Domain, oneof(Values), Value, Constraint) :-
    set(Domain, [Value|Values], Constraint).

% Leaving out any value excludes a missing one.
step(values(List, _), Constraint0, Value, oneof([First|Rest])) :-
    ( Constraint0 = oneof(Values) -> true ; Values = List ),
    ( Value == (?) -> select(_, Values, Left) ; selectchk(Value, Values, Left) ),
    Left = [First|Rest].

text(Domain, Name, oneof(Values), Text) :-
    divided(Domain, Values, Inside, Outside),
    maplist(length, [Inside, Outside], [In, Out]),
    (   In =< Out
    ->  wording(Inside, "=", "in", Name, Text)
    ;   wording(Outside, "is not", "not in", Name, Text)
    ).

wording(Values, One, Several, Name, Text) :-
    (   Values = [Value]
    ->  format(string(Text), "~w ~w ~q", [Name, One, Value])
    ;   maplist(term_to_atom, Values, Words),
        atomic_list_concat(Words, ', ', Listed),
        format(string(Text), "~w ~w {~w}", [Name, Several, Listed])
    ).

menus(Domain, Positives, _, Menus) :-
    divided(Domain, Positives, _, Outside),
    findall(menu(Value, [entry(in, [], 1), entry(out(Value), [0], 1)]),
            ( Domain = values([_, _|_], _), member(Value, Outside) ),
            Menus).

places(_, menu(Own, _), Values, Places) :-
    others(Values, Own, Places).

others([], _, []).
others([Value|Values], Own, [Place|Places]) :-
    ( Value == Own -> Place = 0 ; Place = 1 ),
    others(Values, Own, Places).

constraint(Domain, Labels, Constraint) :-
    findall(Value, member(out(Value), Labels), Out),
    divided(Domain, Out, _, [First|Rest]),
    ( Out == [] -> Constraint = any() ; Constraint = oneof([First|Rest]) ).

values(values(List, _), List).

property(_, growing).
property(_, empty(1)).

:- module(vs_ordered,
          [ ordered_domain/2            % +Values, -Domain
          ]).
:- use_module('../tables', [numbered/3]).
:- use_module(range, []).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [is_set/1, member/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).

/** <module> Values in order: a range of whole numbers whose members have names

A domain is ordered(Range, Names, Numbers): the numbers from 1, a term with the
value of each, and an assoc that leads back. A constraint is between(From, To), of
values. The predicates are those of attribute.pl.
*/

:- public top/2, stranger/4, normal/3, covers/3, above/3, above_each/4, narrowest/3,
          generalisation/4, step/4, text/4, menus/4, places/4, constraint/3, values/2,
          start/2, end/6, property/2.

%!  ordered_domain(+Values, -Domain) is semidet.

ordered_domain(Values, ordered(between(1, Count), Names, Numbers)) :-
    Values = [_|_],
    is_set(Values),
    Names =.. [names|Values],
    functor(Names, _, Count),
    numbered(Values, 1, Pairs),
    list_to_assoc(Pairs, Numbers).

% Each converts in either direction.
value_number(ordered(_, Names, Numbers), Value, Number) :-
    ( var(Number) -> get_assoc(Value, Numbers, Number) ; arg(Number, Names, Value) ).

constraint_range(Domain, Constraint, Numbered) :-
    (   ( Constraint == any() ; Numbered == any() )
    ->  Constraint-Numbered = any()-any()
    ;   Constraint-Numbered = between(From, To)-between(Low, High),
        value_number(Domain, From, Low),
        value_number(Domain, To, High)
    ).

numbers(Domain, Values, Numbers) :-
    maplist(value_number(Domain), Values, Unsorted),
    sort(Unsorted, Numbers).

top(_, any()).

stranger(Domain, Values, Value, domain_error(oneof(All), Value)) :-
    member(Value, Values),
    \+ value_number(Domain, Value, _),
    values(Domain, All).

normal(Domain, Term, Constraint) :-
    constraint_range(Domain, Term, Numbered),
    arg(1, Domain, Range),
    vs_range:normal(Range, Numbered, Normal),
    constraint_range(Domain, Constraint, Normal).

covers(Domain, Constraint, Value) :-
    above(Domain, Constraint, between(Value, Value)).

above(Domain, General, Specific) :-
    constraint_range(Domain, General, Upper),
    constraint_range(Domain, Specific, Lower),
    vs_range:above(_, Upper, Lower).

above_each(Domain, Constraints, Bitsets, Unions) :-
    maplist(constraint_range(Domain), Constraints, Numbered),
    vs_range:above_each(_, Numbered, Bitsets, Unions).

narrowest(Domain, Values, Constraint) :-
    numbers(Domain, Values, Numbers),
    arg(1, Domain, Range),
    vs_range:narrowest(Range, Numbers, Numbered),
    constraint_range(Domain, Constraint, Numbered).

generalisation(Domain, between(From, To), Value, Constraint) :-
    narrowest(Domain, [From, To, Value], Constraint).

step(Domain, Constraint0, Value, Constraint) :-
    constraint_range(Domain, Constraint0, Numbered0),
    ( Value == (?) -> Number = Value ; value_number(Domain, Value, Number) ),
    arg(1, Domain, Range),
    vs_range:step(Range, Numbered0, Number, Numbered),
    constraint_range(Domain, Constraint, Numbered).

text(Domain, Name, between(From, To), Text) :-
    constraint_range(Domain, between(From, To), between(Low, High)),
    (   Low =:= High
    ->  format(string(Text), "~w = ~q", [Name, From])
    ;   Low =:= 1
    ->  format(string(Text), "~w =< ~q", [Name, To])
    ;   arg(1, Domain, between(_, High))
    ->  format(string(Text), "~w >= ~q", [Name, From])
    ;   format(string(Text), "~q =< ~w =< ~q", [From, Name, To])
    ).

menus(Domain, Positives, Negatives, Menus) :-
    maplist(numbers(Domain), [Positives, Negatives], [Inside, Outside]),
    arg(1, Domain, Range),
    vs_range:menus(Range, Inside, Outside, Menus).

places(Domain, Menu, Values, Places) :-
    maplist(value_number(Domain), Values, Numbers),
    pairs_keys_values(Pairs, Numbers, Places),
    keysort(Pairs, Sorted),
    pairs_keys_values(Sorted, Rising, Found),
    vs_range:places(_, Menu, Rising, Found).

constraint(Domain, Labels, Constraint) :-
    arg(1, Domain, Range),
    vs_range:constraint(Range, Labels, Numbered),
    constraint_range(Domain, Constraint, Numbered).

values(ordered(_, Names, _), Values) :-
    Names =.. [_|Values].

start(Domain, Value) :-
    arg(1, Domain, Range),
    vs_range:start(Range, Number),
    value_number(Domain, Value, Number).

end(Domain, Positives, Negatives, IsNegative, Width, Value) :-
    maplist(numbers(Domain), [Positives, Negatives], [Inside, Outside]),
    arg(1, Domain, Range),
    vs_range:end(Range, Inside, Outside, vs_ordered:holds(Domain, IsNegative), Width, Number),
    value_number(Domain, Value, Number).

:- public holds/3.

holds(Domain, Test, Number) :-
    value_number(Domain, Value, Number),
    call(Test, Value).

property(ordered(Range, _, _), Property) :-
    vs_range:property(Range, Property).

:- module(vs_real,
          [ real_domain/2               % +Values, -Domain
          ]).
:- use_module('../search/chain', [chain/2, chain_places/4, enclosing/3, nearest/4]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [foldl/4, include/3, maplist/3, maplist/4]).
:- autoload(library(lists), [append/3, last/2, member/2, nextto/3, reverse/2]).
:- set_prolog_flag(optimise, true).

/** <module> Real numbers

A domain is reals(Numbers): the examples' numbers, in order. A constraint is
interval(Low, High), where a bound is closed(Number) or open(Number), and no
bound is open(-inf) or open(inf). Each end has a menu, whose entries are
labelled from(Outer, Inner) or to(Outer, Inner): the bounds past Outer, up to
Inner. The predicates are those of attribute.pl.
*/

:- public top/2, stranger/4, normal/3, covers/3, above/3, above_each/4, narrowest/3,
          generalisation/4, step/4, text/4, menus/4, places/4, constraint/3, start/2,
          end/6, property/2.

%!  real_domain(+Values, -Domain) is det.

real_domain(Values, reals(Numbers)) :-
    ( all_finite(Values) -> Finite = Values ; include(finite, Values, Finite) ),
    unequal(Finite, Numbers).

% Values are in the standard order, in which all else is before or after the finite numbers.
all_finite(Values) :-
    forall(( Values = [End|_] ; last(Values, End) ), finite(End)).

finite(Value) :-
    number(Value),
    abs(Value) < inf.

% 1 and 1.0 are one number.
unequal([], []).
unequal([Number|Numbers], Distinct) :-
    ( Numbers = [Next|_], Next =:= Number -> Distinct = Rest ; Distinct = [Number|Rest] ),
    unequal(Numbers, Rest).

top(_, any()).

stranger(_, Values, Value, type_error(finite_number, Value)) :-
    \+ all_finite(Values),
    member(Value, Values),
    \+ finite(Value).

normal(_, interval(Low, High), interval(Low, High)) :-
    forall(member(Bound-Endless, [Low-(-inf), High-inf]),
           ( Bound = open(Endless) ; Bound = open(N), number(N) ; Bound = closed(N), finite(N) )),
    arg(1, Low, From),
    arg(1, High, To),
    ( Low-High = closed(_)-closed(_) -> From =< To ; From < To ).

covers(Domain, Interval, Value) :-
    above(Domain, Interval, interval(closed(Value), closed(Value))).

above(_, interval(Low, High), interval(From, To)) :-
    arg(1, Low, A), arg(1, From, B),
    ( A < B -> true ; A =:= B, Low-From \= open(_)-closed(_) ),
    arg(1, High, Z), arg(1, To, Y),
    ( Y < Z -> true ; Y =:= Z, High-To \= open(_)-closed(_) ).

above_each(_, Constraints, Bitsets, Unions) :-
    maplist(bounds, Constraints, Bounds),
    enclosing(Bounds, Bitsets, Unions).

bounds(interval(Low, High), Lower-Upper) :-
    maplist(bound_key, [1, -1], [Low, High], [Lower, Upper]).

% As rationals, 1 and 1.0 are equal. `closed` sorts before `open`.
bound_key(Inwards, Bound, Key-Kind) :-
    Bound =.. [Kind, Number],
    ( finite(Number) -> Key is Inwards * rational(Number) ; Key is -inf ).

% With no value there are infinitely many: a sample has each number and one in each gap.
narrowest(reals(Numbers), Values, interval(closed(From), closed(To))) :-
    (   Values = [From|_]
    ->  last(Values, To)
    ;   sample(Numbers, From),
        To = From
    ).

sample([], 0).
sample([First|Numbers], Number) :-
    (   beyond([First|Numbers], -1, Number)
    ;   Number = First
    ;   nextto(Low, High, [First|Numbers]),
        ( middle(Low, High, Number), Low < Number, Number < High ; Number = High )
    ;   beyond([First|Numbers], 1, Number)
    ).

% Number is as far past an end of Numbers as they spread.
beyond([Least|Numbers], Outwards, Number) :-
    last([Least|Numbers], Greatest),
    catch(( once(( member(Spread, [Greatest - Least, abs(Least), 1]), Spread > 0 )),
            ( Outwards < 0 -> Number is Least - Spread ; Number is Greatest + Spread )
          ),
          error(evaluation_error(float_overflow), _),
          fail).

middle(Low, High, Middle) :-
    Middle is Low / 2 + High / 2.

generalisation(_, interval(closed(From), closed(To)), Value, Interval) :-
    (   Value < From
    ->  Interval = interval(closed(Value), closed(To))
    ;   Interval = interval(closed(From), closed(Value))
    ).

step(Domain, Constraint0, Value, Constraint) :-
    Known = interval(open(-inf), open(inf)),
    ( Constraint0 == any() -> Known = interval(Low, High) ; Constraint0 = interval(Low, High) ),
    (   Value == (?)
    ->  Constraint = Known
    ;   member(Step, [interval(Low, open(Value)), interval(open(Value), High)]),
        normal(Domain, Step, Constraint)
    ).

% Both bounds are closed, as in S, or both are open, as in G.
text(_, Name, interval(Low, High), Text) :-
    once(wording(Low, High, Name, Format, Arguments)),
    format(string(Text), Format, Arguments).

wording(open(-inf), open(inf), Name, "~w is known", [Name]).
wording(open(-inf), open(High), Name, "~w < ~w", [Name, High]).
wording(open(Low), open(inf), Name, "~w > ~w", [Name, Low]).
wording(open(Low), open(High), Name, "~w < ~w < ~w", [Low, Name, High]).
wording(closed(Number), closed(Number), Name, "~w = ~w", [Name, Number]).
wording(closed(Low), closed(High), Name, "~w =< ~w =< ~w", [Low, Name, High]).

% Either end can exclude just the missing values. In G the lower end speaks for both.
menus(_, Positives, Negatives0, [menu(1, Lower), menu(-1, [Top, Known|Upper])]) :-
    ( Positives = [Least|_] -> last(Positives, Greatest) ; Least-Greatest = inf-(-inf) ),
    unequal(Negatives0, Negatives),
    include(>(Least), Negatives, Below),
    include(<(Greatest), Negatives, Rising),
    reverse(Rising, Above),
    end_menu(from, -inf, Below, Least, Lower),
    end_menu(to, inf, Above, Greatest, [Top, entry(Label, Parents, Weight)|Upper]),
    Known = entry(spare(Label), Parents, Weight).

% An entry counts as two bounds, which a number between Outer and Inner tells apart.
end_menu(Name, End, Negatives, Innermost, Entries) :-
    append(Negatives, [Innermost], Stops),
    foldl(cell(Name), Stops, End-Cells, _-[]),
    chain([top-1|Cells], Entries).

cell(Name, Inner, Outer-[Label-2|Cells], Inner-Cells) :-
    Label =.. [Name, Outer, Inner].

places(_, Menu, Values, Places) :-
    chain_places(Menu, vs_real:spare, Values, Places).

:- public spare/3.

spare(top, _, -1).
spare(spare(Label), Value, Count) :-
    spare(Label, Value, Count).
spare(from(_, Inner), Value, Count) :-
    ( Value < Inner -> Count = 1 ; Value > Inner -> Count = -1 ; Count = 0 ).
spare(to(_, Inner), Value, Count) :-
    ( Value > Inner -> Count = 1 ; Value < Inner -> Count = -1 ; Count = 0 ).

constraint(_, Labels, interval(open(From), open(To))) :-
    ( memberchk(from(Low, _), Labels) -> From = Low ; From = -inf ),
    ( memberchk(to(High, _), Labels) -> To = High ; To = inf ),
    From < To.

start(reals(Numbers), Value) :-
    (   aggregate_all(max(Gap, Low-High), ( nextto(Low, High, Numbers), Gap is High/2 - Low/2 ),
                      max(_, Low-High))
    ->  middle(Low, High, Value)
    ;   once(sample(Numbers, Value))
    ).

end(reals(Numbers), Positives, Negatives, IsNegative, Width, Value) :-
    nearest(Positives, Negatives, IsNegative, end(Outwards, Inner, Outer)),
    (   Outer == none
    ->  Width = endless,
        beyond(Numbers, Outwards, Value)
    ;   Numbers = [Least|_],
        last(Numbers, Greatest),
        Width is abs(Outer/2 - Inner/2) / float(Greatest/2 - Least/2),
        middle(Inner, Outer, Value)
    ).

property(_, ends).
property(_, endless).
property(_, empty(0)).

:- module(vs_range,
          [ range_domain/2              % +Form, -Domain
          ]).
:- use_module('../search/chain', [chain/2, chain_places/4, enclosing/3, nearest/4]).
:- autoload(library(apply), [foldl/4, include/3, maplist/3]).
:- autoload(library(lists), [append/3, last/2, member/2, reverse/2]).
:- set_prolog_flag(optimise, true).

/** <module> A declared range of whole numbers

The domain, and any constraint but the top, is between(From, To). Each end has
a menu, whose entries are labelled from(Outer, Inner) or to(Outer, Inner): all
the bounds that exclude the same negatives. So the cost does not depend on the
length of the range. The predicates are those of attribute.pl.
*/

:- public top/2, stranger/4, normal/3, covers/3, above/3, above_each/4, narrowest/3,
          generalisation/4, step/4, text/4, menus/4, places/4, constraint/3, values/2,
          start/2, end/6, property/2.

%!  range_domain(+Form, -Domain) is semidet.

range_domain(between(Low, High), between(Low, High)) :-
    integer(Low),
    integer(High),
    Low =< High.

top(_, any()).

stranger(between(Low, High), Values, Value, Error) :-
    member(Value, Values),
    (   integer(Value)
    ->  \+ between(Low, High, Value),
        Error = domain_error(between(Low, High), Value)
    ;   Error = type_error(integer, Value)
    ).

normal(Range, between(From, To), Constraint) :-
    range_domain(between(From, To), Part),
    above(Range, Range, Part),
    interval(Range, From, To, Constraint).

interval(Range, From, To, Constraint) :-
    ( Range == between(From, To) -> Constraint = any() ; Constraint = between(From, To) ).

covers(_, between(From, To), Value) :-
    From =< Value,
    Value =< To.

above(_, between(Low, High), between(From, To)) :-
    Low =< From,
    To =< High.

above_each(_, Constraints, Bitsets, Unions) :-
    maplist(bounds, Constraints, Bounds),
    enclosing(Bounds, Bitsets, Unions).

bounds(between(From, To), From-Upper) :-
    Upper is -To.

narrowest(between(Low, High), Values, Constraint) :-
    (   Values = [From|_]
    ->  last(Values, To)
    ;   between(Low, High, From),
        To = From
    ),
    interval(between(Low, High), From, To, Constraint).

generalisation(Range, between(From0, To0), Value, Constraint) :-
    From is min(From0, Value),
    To is max(To0, Value),
    interval(Range, From, To, Constraint).

% Dropping either end of the whole range excludes a missing value.
step(Range, Constraint0, Value, between(From, To)) :-
    ( Constraint0 == any() -> Range = between(Low, High) ; Constraint0 = between(Low, High) ),
    ( Value == (?) -> First-Last = Low-High ; First-Last = Value-Value ),
    (   From = Low, To is Last - 1
    ;   From is First + 1, To = High
    ),
    From =< To.

text(_, Name, between(From, To), Text) :-
    format(string(Text), "~d =< ~w =< ~d", [From, Name, To]).

menus(between(Low, High), Positives, Negatives, [menu(1, Lower), menu(-1, Upper)]) :-
    (   Positives = [Least|_]
    ->  last(Positives, Greatest)
    ;   Least-Greatest = High-Low
    ),
    include(strictly_between(Low, Least), Negatives, Below),
    include(strictly_between(Greatest, High), Negatives, Rising),
    reverse(Rising, Above),
    end_menu(from, 1, Low, Below, Least, Lower),
    end_menu(to, -1, High, Above, Greatest, Upper).

strictly_between(Low, High, Value) :-
    Low < Value,
    Value < High.

end_menu(Name, Inwards, End, Negatives, Innermost, Entries) :-
    ( End == Innermost -> Stops = [End] ; append([End|Negatives], [Innermost], Stops) ),
    foldl(cell(Name, Inwards), Stops, End-Cells, _-[]),
    chain(Cells, Entries).

cell(Name, Inwards, Inner, Outer-[Label-Weight|Cells], Next-Cells) :-
    Label =.. [Name, Outer, Inner],
    Weight is abs(Inner - Outer) + 1,
    Next is Inner + Inwards.

places(_, Menu, Values, Places) :-
    chain_places(Menu, vs_range:spare, Values, Places).

% How many of an entry's bounds are further in than Value.
:- public spare/3.

spare(from(_, Inner), Value, Count) :-
    Count is Inner - Value.
spare(to(_, Inner), Value, Count) :-
    Count is Value - Inner.

constraint(between(Low, High), Labels, Constraint) :-
    ( memberchk(from(A, B), Labels) -> true ; A-B = Low-Low ),
    ( memberchk(to(Z, Y), Labels) -> true ; Z-Y = High-High ),
    Last is min(B, Z),
    between(A, Last, From),
    Room is Z - max(Y, From),
    between(0, Room, Less),
    To is Z - Less,
    interval(between(Low, High), From, To, Constraint).

values(Range, Range).

start(between(Low, High), Middle) :-
    Middle is (Low + High) div 2.

end(between(Low, High), Positives, Negatives, IsNegative, Width, Value) :-
    nearest(Positives, Negatives, IsNegative, end(Outwards, Inner, Nearest)),
    (   Nearest \== none
    ->  Outer = Nearest
    ;   Outer is Outwards + max(Outwards*Low, Outwards*High) * Outwards
    ),
    Value is Inner + (Outer - Inner) // 2,
    Width is abs(Outer - Inner) / float(High - Low + 1).

property(_, ends).
property(between(Low, High), empty(Count)) :-
    Count is (High - Low + 1) * (High - Low) // 2.

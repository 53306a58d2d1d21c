:- module(vs_reals,
          [ numbers_grid/2,             % +Numbers, -Grid
            grid_span/2,                % +Grid, -Span
            number_position/3,          % +Grid, +Number, -Position
            position_number/3,          % +Grid, +Position, -Number
            span_interval/3,            % +Grid, +Span, -Constraint
            interval_span/3             % +Grid, +Constraint, -Span
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Real numbers as whole positions, so that ranges serve for both

A *grid* is a term whose arguments are the examples' numbers, in order. They
take the odd *positions*, and the gaps around them the even ones, so a closed
bound on a gap is a strict bound on its neighbour. One more position at each
end sets the top apart from the interval of all numbers, which excludes a
missing value.

A *span* is between(From, To), of positions. The user sees it as any() or as
interval(Low, High), where each bound is open(Number) or closed(Number).
*/

%!  numbers_grid(+Numbers, -Grid) is det.
%
%   Numbers is an ordered set, in which 1 and 1.0 are one number.

numbers_grid(Numbers, Grid) :-
    unequal(Numbers, Distinct),
    compound_name_arguments(Grid, grid, Distinct).

unequal([], []).
unequal([Number|Numbers], Distinct) :-
    (   Numbers = [Next|_],
        Next =:= Number
    ->  Distinct = Rest
    ;   Distinct = [Number|Rest]
    ),
    unequal(Numbers, Rest).

%!  grid_span(+Grid, -Span) is det.
%
%   Span is the top: every position.

grid_span(Grid, between(-1, Last)) :-
    compound_name_arity(Grid, _, Count),
    Last is 2*Count + 1.

%!  number_position(+Grid, +Number, -Position) is det.

number_position(Grid, Number, Position) :-
    compound_name_arity(Grid, _, Count),
    bisect(0, Count, Grid, Number, Position).

% Number is above the first Low of Grid, and below those after the first High.
bisect(Low, High, Grid, Number, Position) :-
    (   Low =:= High
    ->  Position is 2*Low
    ;   Place is (Low + High) // 2 + 1,
        arg(Place, Grid, Known),
        (   Number > Known
        ->  bisect(Place, High, Grid, Number, Position)
        ;   Number < Known
        ->  Before is Place - 1,
            bisect(Low, Before, Grid, Number, Position)
        ;   Position is 2*Place - 1
        )
    ).

%!  position_number(+Grid, +Position, -Number) is det.
%
%   Number is at Position, or in the middle of that gap. In a gap at an end,
%   it is as far out as the known numbers spread.

position_number(grid(), _, Number) :-
    !,
    Number = 0.
position_number(Grid, Position, Number) :-
    compound_name_arity(Grid, _, Count),
    arg(1, Grid, Least),
    arg(Count, Grid, Greatest),
    (   Count > 1
    ->  Spread is Greatest - Least
    ;   Spread is max(1, abs(Least))
    ),
    Before is (Position + 1) // 2,
    After is Position // 2 + 1,
    (   Before =:= 0
    ->  Number is Least - Spread
    ;   After > Count
    ->  Number is Greatest + Spread
    ;   arg(Before, Grid, Low),
        arg(After, Grid, High),
        Number is Low + (High - Low) / 2
    ).

%!  span_interval(+Grid, +Span, -Constraint) is det.

span_interval(Grid, between(From, To), Constraint) :-
    (   grid_span(Grid, between(From, To))
    ->  Constraint = any()
    ;   Before is (From + 1) // 2,
        After is To // 2 + 1,
        bound(Grid, Before, From, -inf, Low),
        bound(Grid, After, To, inf, High),
        Constraint = interval(Low, High)
    ).

bound(Grid, Place, Position, Endless, Bound) :-
    (   arg(Place, Grid, Number)
    ->  ( Position mod 2 =:= 1 -> Bound = closed(Number) ; Bound = open(Number) )
    ;   Bound = open(Endless)
    ).

%!  interval_span(+Grid, +Constraint, -Span) is semidet.
%
%   Span covers the same examples as Constraint, whose bounds may be any
%   numbers. Fails if Constraint is empty or malformed.

interval_span(Grid, any(), Span) :-
    grid_span(Grid, Span).
interval_span(Grid, interval(Low, High), between(From, To)) :-
    bound_position(Low, 1, Grid, Least, From),
    bound_position(High, -1, Grid, Greatest, To),
    (   Low-High = closed(_)-closed(_)
    ->  Least =< Greatest
    ;   Least < Greatest
    ).

bound_position(closed(Number), _, Grid, Number, Position) :-
    number(Number),
    number_position(Grid, Number, Position).
bound_position(open(Number), Inwards, Grid, Number, Position) :-
    once(( number(Number) ; Number == inf ; Number == -inf )),
    number_position(Grid, Number, Own),
    Position is Own + Inwards * (Own mod 2).

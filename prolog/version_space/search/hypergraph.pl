:- module(vs_hypergraph,
          [ edges/3,                    % +Columns, +Negatives, -Edges
            weighted_slots/2,           % +Weights, -Bitset
            split/4,                    % +Edges, +Slots, -Hit, -Open
            cut/3,                      % +Edges0, +Slots, -Edges
            minimal/2,                  % +Edges, -Minimal
            sharing/4,                  % +Columns, +Bit, +Bitset0, -Bitset
            thinned/2,                  % +Edges0, -Edges
            unimplied/3,                % +Edges0, +Smaller, -Edges
            busiest/3,                  % +Edges, +Slots, -Busiest
            narrower/3,                 % +Bitset, +Slots0, -Slots
            bitwise_or/3,               % +Bitset, +Union0, -Union
            bit/2,                      % +Bitset, -Index
            allow_huge_integers/0
          ]).
:- use_module('../budget', [check_time/0]).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(lists), [append/3, last/2, member/2]).
:- autoload(library(pairs), [pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> Negatives as the edges of a hypergraph

A *slot* is something that can be chosen, and its *column* is the bitset of the
negatives that it excludes. An *edge* is the same table read the other way: the
bitset of the slots that exclude one negative. The searches work on lists of
edges, which shrink as they go deeper and, for up to 56 slots, are machine
integers however many negatives there are.
*/

%!  edges(+Columns, +Negatives, -Edges) is det.
%
%   Edges is the ordered set of the edges of the negatives in the bitset
%   Negatives. Bit I of an edge stands for element I of Columns.
%
%   ```
%   ?- edges([0b011, 0b110], 0b111, Edges).
%   Edges = [1, 2, 3].
%   ```

edges(_, 0, []) :-
    !.
edges(Columns, Bitset, Edges) :-
    Negatives is msb(Bitset) + 1,
    length(Columns, Count),
    Width is 1 << (msb(max(1, Count-1)) + 1),
    Spare is Width - Count,
    findall(0, between(1, Spare, _), Zeros),
    append(Columns, Zeros, Square),
    Length is (Negatives + Width - 1) // Width * Width,
    Half is Width >> 1,
    Mask is ((1 << Length) - 1) // ((1 << Half) + 1),
    transposed(Half, Mask, Square, Width, Negatives, Edges0, []),
    sort(Edges0, Sorted),
    foldl(bitwise_or, Columns, 0, Reached),
    ( Reached =:= Bitset, Sorted = [0|Proper] -> Edges = Proper ; Edges = Sorted ).

%!  bitwise_or(+Bitset, +Union0, -Union) is det.

bitwise_or(Bits, Union0, Union) :-
    Union is Union0 \/ Bits.

% Transposes every Width x Width block of bits at once, by swapping ever
% smaller quarters (Warren, "Hacker's Delight", 7-3). Row I ends up holding
% the edges of negatives I, I+Width, ...; Left counts the negatives from I on.
transposed(_, _, _, _, Left, Edges, Edges) :-
    Left =< 0,
    !.
transposed(0, _, [Row], Width, Left, Edges0, Edges) :-
    !,
    Count is (Left + Width - 1) // Width,
    fields(Count, Width, Row, Edges0, Edges).
transposed(Half, Mask, Rows, Width, Left, Edges0, Edges) :-
    length(Upper0, Half),
    append(Upper0, Lower0, Rows),
    swapped(Upper0, Lower0, Half, Mask, Upper, Lower),
    Quarter is Half >> 1,
    Mask1 is Mask xor (Mask << Quarter),
    Left1 is Left - Half,
    transposed(Quarter, Mask1, Upper, Width, Left, Edges0, Edges1),
    transposed(Quarter, Mask1, Lower, Width, Left1, Edges1, Edges).

swapped([], [], _, _, [], []).
swapped([A0|As0], [B0|Bs0], Shift, Mask, [A|As], [B|Bs]) :-
    Change is ((A0 >> Shift) xor B0) /\ Mask,
    A is A0 xor (Change << Shift),
    B is B0 xor Change,
    swapped(As0, Bs0, Shift, Mask, As, Bs).

fields(1, _, Field, [Field|Fields], Fields) :-
    !.
fields(Count, Width, Row, Fields0, Fields) :-
    Lows is Count >> 1,
    Highs is Count - Lows,
    Low is Row /\ ((1 << (Lows*Width)) - 1),
    High is Row >> (Lows*Width),
    fields(Lows, Width, Low, Fields0, Fields1),
    fields(Highs, Width, High, Fields1, Fields).

%!  weighted_slots(+Weights, -Bitset) is det.
%
%   Bit I of Bitset is set unless element I of Weights is 0.

weighted_slots([], 0).
weighted_slots([Weight|Weights], Bitset) :-
    weighted_slots(Weights, Later),
    Bitset is Later << 1 \/ sign(Weight).

%!  split(+Edges, +Slots, -Hit, -Open) is det.
%
%   Hit are the Edges that have one of Slots, and Open the others.

split([], _, [], []).
split([Edge|Edges], Slots, Hit, Open) :-
    (   Edge /\ Slots =:= 0
    ->  Open = [Edge|Open1],
        split(Edges, Slots, Hit, Open1)
    ;   Hit = [Edge|Hit1],
        split(Edges, Slots, Hit1, Open)
    ).

%!  cut(+Edges0, +Slots, -Edges) is det.
%
%   Edges are Edges0, each cut down to Slots.

cut([], _, []).
cut([Edge0|Edges0], Slots, [Edge|Edges]) :-
    Edge is Edge0 /\ Slots,
    cut(Edges0, Slots, Edges).

%!  minimal(+Edges, -Minimal) is det.
%
%   Minimal is the ordered set of the Edges that contain no other. The
%   negatives of the rest are excluded whenever these are.

minimal(Edges, Minimal) :-
    sort(Edges, Sorted),
    length(Sorted, Count),
    (   Count > 64,
        last(Sorted, Last),
        Count > 4 * msb(Last)
    ->  Slots is (2 << msb(Last)) - 1,
        edges(Sorted, Slots, Columns),
        All is (1 << Count) - 1,
        unstruck(Sorted, 0, Columns, All, Minimal)
    ;   minimal_(Sorted, [], Backwards),
        sort(Backwards, Minimal)
    ).

% Of many edges, each strikes from Left all that contain it at once.
unstruck([], _, _, _, []).
unstruck([Edge|Edges], Bit, Columns, Left0, Minimal0) :-
    (   getbit(Left0, Bit) =:= 1
    ->  check_time,
        sharing(Columns, Bit, Left0, Containing),
        Left is Left0 xor Containing,
        Minimal0 = [Edge|Minimal]
    ;   Left = Left0,
        Minimal0 = Minimal
    ),
    Next is Bit + 1,
    unstruck(Edges, Next, Columns, Left, Minimal).

minimal_([], Minimal, Minimal).
minimal_([Edge|Edges], Minimal0, Minimal) :-
    (   contains_none(Minimal0, Edge)
    ->  check_time,
        minimal_(Edges, [Edge|Minimal0], Minimal)
    ;   minimal_(Edges, Minimal0, Minimal)
    ).

%!  sharing(+Columns, +Bit, +Bitset0, -Bitset) is det.
%
%   Bitset is what Bitset0 shares with all the Columns that have Bit.

sharing([], _, Bitset, Bitset).
sharing([Column|Columns], Bit, Bitset0, Bitset) :-
    ( getbit(Column, Bit) =:= 1 -> Bitset1 is Bitset0 /\ Column ; Bitset1 = Bitset0 ),
    sharing(Columns, Bit, Bitset1, Bitset).

%!  thinned(+Edges0, -Edges) is det.
%
%   Edges are Edges0 without those that contain one of the shortest few. That
%   is most of the gain of minimal/2, at a cost that is not quadratic.

thinned(Edges0, Edges) :-
    findall(Size-Edge, (member(Edge, Edges0), Size is popcount(Edge)), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shortest),
    thinned_(Shortest, 16, Edges).

thinned_([Edge|Edges0], Rounds, Edges) :-
    Rounds > 0,
    !,
    unimplied(Edges0, [Edge], Edges1),
    Left is Rounds - 1,
    thinned_(Edges1, Left, Edges).
thinned_(Edges, _, Edges).

%!  unimplied(+Edges0, +Smaller, -Edges) is det.
%
%   Edges are those of Edges0 that contain none of Smaller, and then Smaller.

unimplied([], Smaller, Smaller).
unimplied([Edge|Edges0], Smaller, Edges) :-
    (   contains_none(Smaller, Edge)
    ->  Edges = [Edge|Edges1],
        unimplied(Edges0, Smaller, Edges1)
    ;   unimplied(Edges0, Smaller, Edges)
    ).

contains_none([], _).
contains_none([Small|Smalls], Edge) :-
    Small /\ Edge =\= Small,
    contains_none(Smalls, Edge).

%!  busiest(+Edges, +Slots, -Busiest) is det.
%
%   The lowest of Busiest is one of Slots that is in many Edges, where an edge of
%   two counts four times and one of three twice. Of many equals it is one in the
%   middle, in the hope that it parts them.

busiest(Edges, Slots, Busiest) :-
    tally(Edges, 0, 0, 0, 0, 0, 0, Digits),
    foldl(narrower, Digits, Slots, Best),
    (   popcount(Best) > 16
    ->  Middle is (lsb(Best) + msb(Best)) // 2,
        Busiest is Best >> Middle << Middle
    ;   Busiest = Best
    ).

% Counts for all slots at once: A to F are the bitsets of their binary digits.
tally([], A, B, C, D, E, F, [F, E, D, C, B, A]).
tally([Edge|Edges], A0, B0, C0, D0, E0, F0, Digits) :-
    (   popcount(Edge) > 3
    ->  A is A0 xor Edge, B is B0 xor (A0 /\ Edge), Carry is B0 /\ A0 /\ Edge
    ;   popcount(Edge) =:= 3
    ->  A = A0, B is B0 xor Edge, Carry is B0 /\ Edge
    ;   A = A0, B = B0, Carry = Edge
    ),
    (   Carry =:= 0
    ->  tally(Edges, A, B, C0, D0, E0, F0, Digits)
    ;   Next is C0 /\ Carry,
        C is C0 xor Carry, D is D0 xor Next, E is E0 xor (D0 /\ Next),
        F is F0 \/ (E0 /\ D0 /\ Next),
        tally(Edges, A, B, C, D, E, F, Digits)
    ).

%!  narrower(+Bitset, +Slots0, -Slots) is det.
%
%   Slots are those of Slots0 that are in Bitset, unless none is.

narrower(Bitset, Slots0, Slots) :-
    ( Slots0 /\ Bitset =:= 0 -> Slots = Slots0 ; Slots is Slots0 /\ Bitset ).

%!  bit(+Bitset, -Index) is nondet.
%
%   True when bit Index of Bitset is set, lowest first.

bit(Bitset, Index) :-
    Bitset =\= 0,
    (   Index is lsb(Bitset)
    ;   Rest is Bitset /\ (Bitset - 1),
        bit(Rest, Index)
    ).

%!  allow_huge_integers is det.
%
%   SWI-Prolog 9.2.9 starts each thread and engine with a limit of 0, which
%   refuses long bitsets and large counts. A limit that the user set stays.

allow_huge_integers :-
    (   current_prolog_flag(max_integer_size, 0)
    ->  set_prolog_flag(max_integer_size, infinite)
    ;   true
    ).

:- module(vs_hypergraph,
          [ edges/3,                    % +Columns, +Negatives, -Edges
            minimal_edges/2,            % +Edges, -Minimal
            bit/2                       % +Bitset, -Index
          ]).
:- autoload(library(lists), [append/3]).
:- set_prolog_flag(optimise, true).

/** <module> Negatives as the edges of a hypergraph

A *column* is the bitset of the negatives that one constraint excludes. An
*edge* is the same table read the other way: the bitset of the constraints
that exclude one negative. The searches work on lists of edges, which shrink
as they go deeper and, for up to 56 constraints, are machine integers.
*/

%!  edges(+Columns, +Negatives, -Edges) is det.
%
%   Edges is the ordered set of the edges of negatives 0 to Negatives-1. Bit
%   I of an edge stands for element I of Columns.
%
%   ```
%   ?- edges([0b011, 0b110], 3, Edges).
%   Edges = [1, 2, 3].
%   ```

edges(_, 0, []) :-
    !.
edges(Columns, Negatives, Edges) :-
    length(Columns, Count),
    Width is 1 << (msb(max(1, Count-1)) + 1),
    Spare is Width - Count,
    findall(0, between(1, Spare, _), Zeros),
    append(Columns, Zeros, Square),
    Length is (Negatives + Width - 1) // Width * Width,
    Half is Width >> 1,
    Mask is ((1 << Length) - 1) // ((1 << Half) + 1),
    transposed(Half, Mask, Square, Width, Negatives, Edges0, []),
    sort(Edges0, Edges).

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

%!  minimal_edges(+Edges, -Minimal) is det.
%
%   Minimal is the ordered set Edges without those that contain another:
%   their negatives are excluded whenever the other's is.

minimal_edges([], []).
minimal_edges([Edge|Edges0], [Edge|Minimal]) :-
    without_supersets(Edges0, Edge, Edges),
    minimal_edges(Edges, Minimal).

without_supersets([], _, []).
without_supersets([Edge|Edges0], Small, Edges) :-
    (   Edge /\ Small =:= Small
    ->  without_supersets(Edges0, Small, Edges)
    ;   Edges = [Edge|Edges1],
        without_supersets(Edges0, Small, Edges1)
    ).

%!  bit(+Bitset, -Index) is nondet.
%
%   True when bit Index of Bitset is set, lowest first.

bit(Bitset, Index) :-
    Bitset =\= 0,
    (   Index is lsb(Bitset)
    ;   Rest is Bitset /\ (Bitset - 1),
        bit(Rest, Index)
    ).

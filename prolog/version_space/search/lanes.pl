:- module(vs_lanes,
          [ crosswise/3,                % +Bitsets, +Width, -Slices
            both/3,                     % +Slices1, +Slices2, -Slices
            differing/3,                % +Slices1, +Slices2, -Slices
            lasts/4,                    % +Slices, -Lasts, -Others, -Lanes
            squeezed/4,                 % +Lanes0, +Lists0, -Lanes, -Lists
            abreast/2                   % +Blocks, -Block
          ]).
:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [append/3]).
:- set_prolog_flag(optimise, true).

/** <module> Thousands of bitsets at once, in long integers

Many bitsets are stored crosswise. Each has a *lane*, which is a bit position,
and *slice* I is the set of the lanes whose bitset has element I. An AND of two
slices of 2,000 lanes takes no longer than one of two small integers.
*/

%!  crosswise(+Bitsets, +Width, -Slices) is det.
%
%   Slices has the Width slices of Bitsets, the first of which is in lane 0.

crosswise(Bitsets, Width, Slices) :-
    Last is Width - 1,
    findall(Slice, ( between(0, Last, Element), slice(Bitsets, Element, Slice) ), Slices).

slice([], _, 0).
slice([Bitset|Bitsets], Element, Slice) :-
    slice(Bitsets, Element, Later),
    Slice is Later << 1 \/ getbit(Bitset, Element).

%!  both(+Slices1, +Slices2, -Slices) is det.
%!  differing(+Slices1, +Slices2, -Slices) is det.
%
%   The intersection in each lane, and the symmetric difference.

both([], [], []).
both([A|As], [B|Bs], [C|Cs]) :-
    C is A /\ B,
    both(As, Bs, Cs).

differing([], [], []).
differing([A|As], [B|Bs], [C|Cs]) :-
    C is A xor B,
    differing(As, Bs, Cs).

%!  lasts(+Slices, -Lasts, -Others, -Lanes) is det.
%
%   Lasts has the last element of each bitset, and Others the rest. Lanes are
%   those whose bitset is not empty.

lasts([], [], [], 0).
lasts([Slice|Slices], [Last|Lasts], [Other|Others], Lanes) :-
    lasts(Slices, Lasts, Others, Later),
    Other is Slice /\ Later,
    Last is Slice xor Other,
    Lanes is Later \/ Last.

%!  squeezed(+Lanes0, +Lists0, -Lanes, -Lists) is det.
%
%   Each list of slices keeps only Lanes0, with no gaps between them. A lane moves
%   down by each power of two that its count of gaps has (Warren, "Hacker's Delight", 7-4).

squeezed(Lanes0, Lists0, Lanes, Lists) :-
    Width is msb(Lanes0) + 1,
    All is (1 << Width) - 1,
    Gaps is ((All xor Lanes0) << 1) /\ All,
    moves(Gaps, All, Lanes0, 1, Moves),
    maplist(maplist(moved(Lanes0, Moves)), Lists0, Lists),
    Lanes is (1 << popcount(Lanes0)) - 1.

moves(0, _, _, _, []) :-
    !.
moves(Gaps0, All, Lanes0, Shift, [move(Staying, Moving, Shift)|Moves]) :-
    parities(1, All, Gaps0, Odd),
    Moving is Odd /\ Lanes0,
    Staying is Lanes0 xor Moving,
    Lanes is Staying \/ (Moving >> Shift),
    Gaps is Gaps0 xor (Gaps0 /\ Odd),
    Next is Shift << 1,
    moves(Gaps, All, Lanes, Next, Moves).

% Each bit becomes the parity of the bits up to it.
parities(Span, All, Bits0, Bits) :-
    (   Span > msb(All)
    ->  Bits = Bits0
    ;   Bits1 is Bits0 xor ((Bits0 << Span) /\ All),
        Next is Span << 1,
        parities(Next, All, Bits1, Bits)
    ).

moved(Lanes, Moves, Slice0, Slice) :-
    Kept is Slice0 /\ Lanes,
    ( Kept == 0 -> Slice = 0 ; move(Moves, Kept, Slice) ).

move([], Slice, Slice).
move([move(Staying, Moving, Shift)|Moves], Slice0, Slice) :-
    Slice1 is (Slice0 /\ Staying) \/ ((Slice0 /\ Moving) >> Shift),
    move(Moves, Slice1, Slice).

%!  abreast(+Blocks, -Block) is det.
%
%   A block is Lanes-Lists, with lists of slices. Block has all of Blocks side by side.

abreast([Block], Block) :-
    !.
abreast(Blocks, Lanes-Lists) :-
    length(Blocks, Count),
    Half is Count // 2,
    length(Left, Half),
    append(Left, Right, Blocks),
    abreast(Left, Low-Lower),
    abreast(Right, High-Higher),
    Shift is msb(Low) + 1,
    maplist(beside(Shift), [[Low]|Lower], [[High]|Higher], [[Lanes]|Lists]).

beside(Shift, Lows, Highs, Slices) :-
    beside_(Lows, Highs, Shift, Slices).

beside_([], [], _, []).
beside_([Low|Lows], [High|Highs], Shift, [Slice|Slices]) :-
    Slice is Low \/ (High << Shift),
    beside_(Lows, Highs, Shift, Slices).

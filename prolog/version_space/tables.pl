:- module(vs_tables,
          [ numbered/3,                 % +Items, +First, -Pairs
            chosen/3,                   % +Table, +Bitset, -Items
            places_bitset/2,            % +Places, -Bitset
            joined/2,                   % +Words, -Bitset
            at/3                        % +Table, +Place, -Item
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Lists and terms as tables, and bitsets of their places */

%!  numbered(+Items, +First, -Pairs) is det.
%
%   Pairs are Item-Number, counting from First.

numbered([], _, []).
numbered([Item|Items], Number, [Item-Number|Pairs]) :-
    Next is Number + 1,
    numbered(Items, Next, Pairs).

%!  chosen(+Table, +Bitset, -Items) is det.
%
%   Items are the arguments of Table whose bits are set; the first has bit 0.

chosen(Table, Bitset, Items) :-
    chosen(Bitset, 1, Table, Items, []).

% Halving spares a long integer from being copied for each bit.
chosen(Bitset, First, Table, Items0, Items) :-
    (   Bitset =:= 0
    ->  Items0 = Items
    ;   msb(Bitset) < 56
    ->  Place is First + lsb(Bitset),
        arg(Place, Table, Item),
        Items0 = [Item|Items1],
        Rest is Bitset /\ (Bitset - 1),
        chosen(Rest, First, Table, Items1, Items)
    ;   Half is msb(Bitset) >> 1,
        Low is Bitset /\ ((1 << Half) - 1),
        High is Bitset >> Half,
        Middle is First + Half,
        chosen(Low, First, Table, Items0, Items1),
        chosen(High, Middle, Table, Items1, Items)
    ).

%!  places_bitset(+Places, -Bitset) is det.
%
%   Places are rising. They are gathered in machine words, which avoids
%   copying a long integer once for each place.

places_bitset([], 0).
places_bitset([First|Places], Bitset) :-
    words(Places, First, 1, Words),
    joined(Words, Bitset).

words([], First, Word, [First-Word]).
words([Place|Places], First, Word0, Words) :-
    (   Place - First < 56
    ->  Word is Word0 \/ (1 << (Place - First)),
        words(Places, First, Word, Words)
    ;   Words = [First-Word0|Rest],
        words(Places, Place, 1, Rest)
    ).

%!  joined(+Words, -Bitset) is det.
%
%   Words are First-Word, rising, and Bitset has each Word from bit First. Joining
%   neighbours keeps most of the shifts short.

joined([], 0).
joined([First-Word|Words], Bitset) :-
    (   Words == []
    ->  Bitset is Word << First
    ;   paired([First-Word|Words], Fewer),
        joined(Fewer, Bitset)
    ).

paired(Words, Fewer) :-
    (   Words = [First-Low, Middle-High|Rest]
    ->  Word is Low \/ (High << (Middle - First)),
        Fewer = [First-Word|Later],
        paired(Rest, Later)
    ;   Fewer = Words
    ).

%!  at(+Table, +Place, -Item) is semidet.
%
%   As arg/3, in the order that suits maplist/3.

at(Table, Place, Item) :-
    arg(Place, Table, Item).

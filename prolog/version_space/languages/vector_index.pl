:- module(vs_vector_index,
          [ vector_index/4,             % +Data, +Upper, +Lower, -Index
            vectors_above/3             % +Index, +Hypothesis, -Number
          ]).
:- use_module('../attribute', [columns/3, kind/2]).
:- use_module('../search/hypergraph', [bit/2, bitwise_or/3]).
:- use_module('../tables', [places_bitset/2]).
:- use_module(vector_spaces, [shaped/3]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/3, maplist/5]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [append/3, member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> The index of order.pl, for vectors

An attribute's *shelf* is shelf(AtTop, Above), or `none` if no member of Upper constrains
it. AtTop is the bitset of those that do not, and Above gives, for each constraint, the bitset
of the others that are at or above it there, unless that is empty. Bitsets of all of Upper
would take memory in its square, so it is cut into *racks*: rack(First, All, Shelves).
*/

vector_index(vectors(Shape, Attributes, _), Upper, Lower, index(Shape, Racks)) :-
    maplist(shaped(Shape), Highs, Upper),
    maplist(shaped(Shape), Lows, Lower),
    columns(Attributes, Lows, Columns),
    maplist(sort, Columns, Asked),
    racks(Highs, 1, Attributes, Asked, Racks).

racks([], _, _, _, []).
racks([High|Highs], First, Attributes, Asked, [rack(First, All, Shelves)|Racks]) :-
    length([High|Highs], Left),
    Count is min(Left, 8192),
    length(Some, Count),
    append(Some, Others, [High|Highs]),
    columns(Attributes, Some, Held),
    All is (1 << Count) - 1,
    maplist(shelf(All), Attributes, Held, Asked, Shelves),
    Next is First + Count,
    racks(Others, Next, Attributes, Asked, Racks).

shelf(All, Attribute, Held, Asked, Shelf) :-
    arg(4, Attribute, Top),
    bits(Held, Top, 0, Bits),
    (   Bits == []
    ->  Shelf = none
    ;   findall(Own-none, ( member(Own, Asked), Own \== Top ), Pairs, Bits),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        pairs_keys_values(Groups, Constraints, Lists),
        maplist(holders, Lists, Holders),
        foldl(bitwise_or, Holders, 0, Constrained),
        AtTop is All xor Constrained,
        kind(Attribute, above_each(Constraints, Holders, Bitsets)),
        pairs_keys_values(Found, Constraints, Bitsets),
        exclude(subsumes_term(_-0), Found, Filled),
        ord_list_to_assoc(Filled, Above),
        Shelf = shelf(AtTop, Above)
    ).

bits([], _, _, []).
bits([Constraint|Constraints], Top, Bit, Pairs0) :-
    ( Constraint == Top -> Pairs0 = Pairs ; Pairs0 = [Constraint-Bit|Pairs] ),
    Next is Bit + 1,
    bits(Constraints, Top, Next, Pairs).

holders(Bits0, Bitset) :-
    ( Bits0 = [none|Bits] -> true ; Bits = Bits0 ),
    places_bitset(Bits, Bitset).

vectors_above(index(Shape, Racks), Hypothesis, Number) :-
    shaped(Shape, Vector, Hypothesis),
    member(rack(First, All, Shelves), Racks),
    above_on(Shelves, Vector, All, Bitset),
    bit(Bitset, Bit),
    Number is First + Bit.

above_on([], [], Bitset, Bitset).
above_on([Shelf|Shelves], [Constraint|Vector], Bitset0, Bitset) :-
    (   Shelf = shelf(AtTop, Above)
    ->  ( get_assoc(Constraint, Above, Found) -> Own = Found ; Own = 0 ),
        Bitset1 is Bitset0 /\ (AtTop \/ Own),
        Bitset1 =\= 0
    ;   Bitset1 = Bitset0
    ),
    above_on(Shelves, Vector, Bitset1, Bitset).

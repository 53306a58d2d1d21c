:- module(vs_vector_index,
          [ vector_index/4,             % +Data, +Upper, +Lower, -Index
            vectors_above/3             % +Index, +Hypothesis, -Bitset
          ]).
:- use_module('../attribute', [columns/3, kind/2]).
:- use_module('../search/hypergraph', [union/3]).
:- use_module('../tables', [places_bitset/2]).
:- use_module(vector_spaces, [shaped/3]).
:- autoload(library(apply), [foldl/4, maplist/3, maplist/5]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> The index of order.pl, for vectors

An attribute's *shelf* is shelf(Top, AtTop, Above), or `none` if no member of Upper constrains
it. AtTop is the bitset of those that do not, and Above gives, for each constraint, the bitset
of the others that are at or above it there.
*/

vector_index(vectors(Shape, Attributes, _), Upper, Lower, index(Shape, All, Shelves)) :-
    maplist(shaped(Shape), Highs, Upper),
    maplist(shaped(Shape), Lows, Lower),
    columns(Attributes, Highs, Held),
    columns(Attributes, Lows, Asked),
    length(Upper, Count),
    All is (1 << Count) - 1,
    maplist(shelf(All), Attributes, Held, Asked, Shelves).

shelf(All, Attribute, Held, Asked, Shelf) :-
    arg(4, Attribute, Top),
    bits(Held, Top, 0, Bits),
    (   Bits == []
    ->  Shelf = none
    ;   sort(Asked, Distinct),
        findall(Own-none, ( member(Own, Distinct), Own \== Top ), Pairs, Bits),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        pairs_keys_values(Groups, Constraints, Lists),
        maplist(holders, Lists, Holders),
        foldl(union, Holders, 0, Constrained),
        AtTop is All xor Constrained,
        kind(Attribute, above_each(Constraints, Holders, Bitsets)),
        pairs_keys_values(Found, Constraints, Bitsets),
        ord_list_to_assoc(Found, Above),
        Shelf = shelf(Top, AtTop, Above)
    ).

bits([], _, _, []).
bits([Constraint|Constraints], Top, Bit, Pairs0) :-
    ( Constraint == Top -> Pairs0 = Pairs ; Pairs0 = [Constraint-Bit|Pairs] ),
    Next is Bit + 1,
    bits(Constraints, Top, Next, Pairs).

holders(Bits0, Bitset) :-
    ( Bits0 = [none|Bits] -> true ; Bits = Bits0 ),
    places_bitset(Bits, Bitset).

vectors_above(index(Shape, All, Shelves), Hypothesis, Bitset) :-
    shaped(Shape, Vector, Hypothesis),
    above_on(Shelves, Vector, All, Bitset).

above_on([], [], Bitset, Bitset).
above_on([Shelf|Shelves], [Constraint|Vector], Bitset0, Bitset) :-
    (   Shelf = shelf(Top, AtTop, Above)
    ->  ( Constraint == Top -> Own = 0 ; get_assoc(Constraint, Above, Own) ),
        Bitset1 is Bitset0 /\ (AtTop \/ Own)
    ;   Bitset1 = Bitset0
    ),
    above_on(Shelves, Vector, Bitset1, Bitset).

:- module(vs_sequence,
          [ sequence/4                  % +Order, +Pairs, +Edges, -Sequence
          ]).
:- use_module(hypergraph, [bitwise_or/3]).
:- autoload(library(apply), [foldl/4]).
:- autoload(library(lists), [reverse/2, selectchk/3]).
:- autoload(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> The order in which frontier.pl takes the menus

An edge is *open* from the first menu that can meet it to the last. States differ only in
their open edges, so the fewer of those the better.
*/

%!  sequence(+Order, +Pairs, +Edges, -Sequence) is det.
%
%   Pairs are Reach-Menu, with the bitset of the edges that a menu can meet. Sequence has
%   them in an order that keeps at most half of so many Edges open, if one is found, and else
%   in Order: `backwards`, or `widest` first, which as a rule makes the fewest states.

sequence(Order, Pairs, Edges, Sequence) :-
    Most is Edges // 2,
    reverse(Pairs, Backwards),
    most_open(Backwards, 0, _, Given),
    (   Bound is min(Most, Given - 1),
        greedy(Pairs, 0, Bound, Found)
    ->  Sequence = Found
    ;   ( Given =< Most ; Order == backwards )
    ->  Sequence = Backwards
    ;   map_list_to_pairs(width, Backwards, Keyed),
        sort(1, @>=, Keyed, Sorted),
        pairs_values(Sorted, Sequence)
    ).

width(Reach-_, Count) :-
    Count is popcount(Reach).

most_open([], _, 0, 0).
most_open([Reach-_|Pairs], Met0, Later, Most) :-
    bitwise_or(Reach, Met0, Met),
    most_open(Pairs, Met, After, Most0),
    Later is After \/ Reach,
    Most is max(Most0, popcount(Met /\ After)).

% Next goes the menu that does most to close edges and least to open them. Fails past Most.
greedy([], _, _, []).
greedy([First|Others], Met0, Most, [Best|Sequence]) :-
    foldl(overlap, [First|Others], 0-0, Later-Shared),
    popcount(Met0 /\ Later) =< Most,
    map_list_to_pairs(harm(Met0, Shared), [First|Others], Keyed),
    keysort(Keyed, [_-Best|_]),
    selectchk(Best, [First|Others], Rest),
    Best = Reach-_,
    Met is Met0 \/ Reach,
    greedy(Rest, Met, Most, Sequence).

overlap(Reach-_, Once0-Twice0, Once-Twice) :-
    Twice is Twice0 \/ (Once0 /\ Reach),
    Once is Once0 \/ Reach.

harm(Met, Shared, Reach-_, Harm) :-
    Harm is popcount(Reach /\ Shared) - 2 * popcount(Reach /\ Met).

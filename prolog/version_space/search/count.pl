:- module(vs_count,
          [ counter/3,                  % +Menus, +Negatives, -Counter
            recounter/3,                % +Memo, +Counter0, -Counter
            weighted_count/3            % +Counter, +Weights, -Count
          ]).
:- use_module('../budget', [check_time/0]).
:- use_module(halves, [halves_ways/3, survey/4]).
:- use_module(hypergraph).
:- use_module(memo).
:- autoload(frontier, [frontier/4, frontier_count/3, frontier_history/3, frontier_recount/3]).
:- autoload(library(apply), [foldl/4, maplist/3, partition/4]).
:- autoload(library(lists), [append/2, member/2, sum_list/2]).
:- set_prolog_flag(optimise, true).

/** <module> The exact size of one part

A *slot* is the entries of one menu that exclude the same negatives (and at least
one), and a negative is an *edge*: the bitset of the slots that exclude it.

The *ways* of a list of edges is the weight of the choices, from all menus,
that take a slot from each edge. That depends on the edges alone, however they
were reached, so it is memoised on their canonical form: in order, and without
those that contain another.
*/

%!  counter(+Menus, +Negatives, -Counter) is det.
%
%   Counter serves any number of calls of weighted_count/3. Each of Menus lists
%   what its slots exclude of the bitset Negatives. A few long menus are left to frontier.pl.

counter(Menus, Negatives, Counter) :-
    append(Menus, Columns),
    edges(Columns, Negatives, Edges0),
    minimal(Edges0, Edges),
    maplist(length, Menus, Sizes),
    partition(<(1), Sizes, Long, Short),
    maplist(length, [Edges, Long, Short], [Count, Longs, Shorts]),
    (   between(5, 4000, Count),
        between(1, 40, Longs),
        Shorts =< 12 + 2*Longs
    ->  Counter = layers(Sizes, Edges)
    ;   Counter = edges(Edges)
    ).

%!  recounter(+Memo, +Counter0, -Counter) is det.
%
%   Counter is quicker where the weights of the last menus change the least often.

recounter(Memo, Counter0, Counter) :-
    (   Counter0 = layers(Sizes, Edges)
    ->  frontier(Sizes, Edges, backwards, Frontier),
        frontier_history(Frontier, Memo, History),
        Counter = history(History)
    ;   Counter = Counter0
    ).

%!  weighted_count(+Counter, +Weights, -Count) is det.
%
%   Count is the sum, over the consistent choices, of the product of their
%   weights. Weights has a list for each menu: the weight of what excludes
%   nothing, and then that of each slot.
%
%   ```
%   ?- counter([[1], [1]], 1, _Counter), weighted_count(_Counter, [[1, 2], [1, 2]], Count).
%   Count = 8.
%   ```

weighted_count(history(History), Weighting, Count) :-
    frontier_recount(History, Weighting, Count).
weighted_count(layers(Sizes, Edges0), Weighting, Count) :-
    (   usable(Edges0, Weighting, _, Edges)
    ->  frontier(Sizes, Edges, widest, Frontier),
        frontier_count(Frontier, Weighting, Count)
    ;   Count = 0
    ).
weighted_count(edges(Edges0), Weighting, Count) :-
    slots(Weighting, 0, Slots, 1, Whole, 0, Halves),
    (   Whole > 0,
        usable(Edges0, Weighting, Width, Edges)
    ->  Table =.. [slots|Slots],
        with_memo(Width, Memo, ways(Edges, scales(Whole, Halves, Table, Memo), Ways)),
        Count = Ways
    ;   Count = 0
    ).

% Edges keep only the slots that have a weight. Fails if one is left with none.
usable(Edges0, Weighting, Width, Edges) :-
    findall(Weight, ( member([_|Own], Weighting), member(Weight, Own) ), Weights),
    length(Weights, Width),
    weighted_slots(Weights, Usable),
    cut(Edges0, Usable, Edges1),
    \+ memberchk(0, Edges1),
    ( Edges1 == Edges0 -> Edges = Edges0 ; minimal(Edges1, Edges) ).

% Slots has slot(Weight, Menu, Total) for each bit: Menu is the bitset of its
% menu's slots, and Total the weight of that menu. Whole is the weight of all
% choices. Halves are the slots that are alone in a menu and have half its weight.
slots([], _, [], Whole, Whole, Halves, Halves).
slots([[Idle|Weights]|Weighting], First, Slots, Whole0, Whole, Halves0, Halves) :-
    sum_list([Idle|Weights], Total),
    length(Weights, Count),
    Menu is ((1 << Count) - 1) << First,
    own_slots(Weights, Menu, Total, Slots, Rest),
    (   Weights == [Idle]
    ->  Halves1 is Halves0 \/ Menu
    ;   Halves1 = Halves0
    ),
    Whole1 is Whole0 * Total,
    Next is First + Count,
    slots(Weighting, Next, Rest, Whole1, Whole, Halves1, Halves).

own_slots([], _, _, Slots, Slots).
own_slots([Weight|Weights], Menu, Total, [slot(Weight, Menu, Total)|Slots0], Slots) :-
    own_slots(Weights, Menu, Total, Slots0, Slots).

lowest_slot(Slots, scales(_, _, Table, _), Slot) :-
    Place is lsb(Slots) + 1,
    arg(Place, Table, Slot).

% ways(+Edges, +Scales, -Ways), where Edges are canonical.
ways([0|_], _, 0) :-
    !.
ways(Edges, Scales, Ways) :-
    Scales = scales(Whole, Halves, _, Memo),
    survey(Edges, Used, Lone, Count),
    ( Used /\ Halves =:= Used -> Width is popcount(Used) ; Width is inf ),
    (   Count =< 7,
        Width < inf
    ->  halves_ways(Edges, Whole, Ways)
    ;   Lone /\ Halves =\= 0
    ->  Forced is Lone /\ Halves,
        split(Edges, Forced, _, Open),
        ways(Open, Scales, Unforced),
        Ways is Unforced >> popcount(Forced)
    ;   recall(Memo, Edges, Ways)
    ->  true
    ;   (   Width > 15,
            parted(Edges, Scales, Part, Others)
        ->  product(Part, Others, Scales, Whole, Ways)
        ;   ( Width =< 15 ; Width =< 26, Count =< 40 )     % too small to recur or fall apart much
        ->  check_time,
            halves_ways(Edges, Whole, Ways)
        ;   decided(Edges, Used, Scales, Ways)
        ),
        remember(Memo, Edges, Ways)
    ).

product(Part, Others, Scales, Ways0, Ways) :-
    Scales = scales(Whole, _, _, _),
    ways(Part, Scales, Own),
    Ways1 is Ways0 * Own // Whole,
    (   Ways1 =:= 0
    ->  Ways = 0
    ;   parted(Others, Scales, Next, Rest)
    ->  product(Next, Rest, Scales, Ways1, Ways)
    ;   ways(Others, Scales, Last),
        Ways is Ways1 * Last // Whole
    ).

% Part and Others share no menu, and neither is empty.
parted([First|Edges], Scales, Part, Others) :-
    spread(First, Edges, Scales, Reach),
    split([First|Edges], Reach, Part, Others).

% Reach is Slots with all that menus and edges link to them. Fails if that is everything.
spread(Slots, Edges, Scales, Reach) :-
    Scales = scales(_, Halves, _, _),
    Wider is Slots /\ (-1 - Halves),
    menus(Wider, Scales, Slots, Reach0),
    absorb(Edges, Reach0, Reach1, Apart),
    Apart \== [],
    (   Reach1 == Slots
    ->  Reach = Slots
    ;   spread(Reach1, Apart, Scales, Reach)
    ).

menus(0, _, Reach, Reach) :-
    !.
menus(Slots, Scales, Reach0, Reach) :-
    lowest_slot(Slots, Scales, slot(_, Menu, _)),
    Rest is Slots /\ (-1 - Menu),
    Reach1 is Reach0 \/ Menu,
    menus(Rest, Scales, Reach1, Reach).

absorb([], Reach, Reach, []).
absorb([Edge|Edges], Reach0, Reach, Apart) :-
    (   Edge /\ Reach0 =:= 0
    ->  Apart = [Edge|Apart1],
        absorb(Edges, Reach0, Reach, Apart1)
    ;   Reach1 is Reach0 \/ Edge,
        absorb(Edges, Reach1, Reach, Apart)
    ).

% Sums over the choices from one menu.
decided(Edges, Used, Scales, Ways) :-
    check_time,
    Scales = scales(_, Halves, _, _),
    (   Used /\ Halves =:= Used
    ->  busiest(Edges, Used, Busiest)
    ;   shortest(Edges, Used, Shortest),        % the end of a long menu is in most edges
        foldl(narrower, Edges, Shortest, Busiest)
    ),
    lowest_slot(Busiest, Scales, slot(_, Menu, Total)),
    split(Edges, Menu, Touched, Untouched),
    Slots is Used /\ Menu,
    options(Slots, Menu, Touched, Untouched, Scales, Total, 0, Sum),
    Ways is Sum // Total.

% Left is the weight of the entries not yet tried; the last of it excludes nothing here.
options(0, Menu, Touched, Untouched, Scales, Left, Sum0, Sum) :-
    !,
    (   Left =:= 0
    ->  Sum = Sum0
    ;   remaining(Touched, Menu, Untouched, Scales, Ways),
        Sum is Sum0 + Left*Ways
    ).
options(Slots, Menu, Touched, Untouched, Scales, Left0, Sum0, Sum) :-
    lowest_slot(Slots, Scales, slot(Weight, _, _)),
    Bit is Slots /\ -Slots,
    (   Bit == Menu
    ->  ways(Untouched, Scales, Ways)
    ;   split(Touched, Bit, _, Open),
        remaining(Open, Menu, Untouched, Scales, Ways)
    ),
    Rest is Slots xor Bit,
    Left is Left0 - Weight,
    Sum1 is Sum0 + Weight*Ways,
    options(Rest, Menu, Touched, Untouched, Scales, Left, Sum1, Sum).

% The ways of Untouched with Open, once Open has lost the slots of Menu.
remaining(Open, Menu, Untouched, Scales, Ways) :-
    Others is -1 - Menu,
    cut(Open, Others, Shorter0),
    (   Menu /\ (Menu - 1) =:= 0
    ->  Shorter = Shorter0
    ;   minimal(Shorter0, Shorter)
    ),
    unimplied(Untouched, Shorter, Edges0),
    sort(Edges0, Edges),
    ways(Edges, Scales, Ways).

shortest([], Shortest, Shortest).
shortest([Edge|Edges], Shortest0, Shortest) :-
    (   popcount(Edge) < popcount(Shortest0)
    ->  shortest(Edges, Edge, Shortest)
    ;   shortest(Edges, Shortest0, Shortest)
    ).

:- module(vs_general,
          [ general_search/3,           % +Problem, -Slots, -Search
            general_bundle/4            % +Search, +Longest, -Stem, -Tips
          ]).
:- use_module(hypergraph, [edges/3]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

/** <module> The general boundary, depth first

This is MMCS (Murakami and Uno, "Efficient algorithms for dualizing
large-scale hypergraphs", 2014), carried from sets over to menus. Problems and
menus are as in search.pl.

A *slot* is an entry that excludes more than each of its parents; no other can
be in G. Sets of slots are bitsets, and a negative is an *edge*: the slots that
exclude it. For each of its parents, a chosen slot needs a *witness*: a
negative that it excludes, and neither that parent nor another chosen slot.
*/

%!  general_search(+Problem, -Slots, -Search) is det.
%
%   Search is Problem made ready for general_bundle/4. Element I of the
%   ordered list Slots is Menu-Entry, both counted from 0: what bit I of a
%   bundle stands for.

general_search(problem(Menus, Negatives), Slots, search(Edges, Free, Nested, Table)) :-
    menus_slots(Menus, 0, 0, Records),
    maplist(arg(1), Records, Slots),
    maplist(arg(2), Records, Columns),
    maplist(arg(4), Records, Rules),
    Table =.. [rules|Rules],
    edges(Columns, Negatives, Edges),
    masks(Records, 1, 0, Free, 0, Nested).

% A record is slot(Menu-Entry, Excluded, Weight, rule(Others, Parents)). Others
% masks out the slots of its menu. Parents has a bit for each parent, and is
% empty if the slot is right below the top.
menus_slots([], _, _, []).
menus_slots([menu([_|Excludes], [_|Parents], [_|Weights])|Menus], Menu, First, Records) :-
    length([_|Excludes], Size),
    functor(Seen, seen, Size),
    arg(1, Seen, 0-top),
    slots(Excludes, Parents, Weights, Menu-1, Seen-Others, First, Next, Records, Rest),
    Others is \((1 << Next) - (1 << First)),
    Menu1 is Menu + 1,
    menus_slots(Menus, Menu1, Next, Rest).

% Seen maps each entry to Excluded-Slot: itself, or an ancestor that excludes the same.
slots([], [], [], _, _, Next, Next, Records, Records).
slots([Excluded|Excludes], [Above|Parents], [Weight|Weights], Menu-Entry, Seen-Others,
      Slot, Next, Records0, Records) :-
    maplist(seen(Seen), Above, Pairs),
    (   memberchk(Excluded-Same, Pairs)
    ->  Records0 = Records1,
        Slot1 = Slot
    ;   findall(Bit, (member(_-Parent, Pairs), Parent \== top, Bit is 1 << Parent), Bits),
        Records0 = [slot(Menu-Entry, Excluded, Weight, rule(Others, Bits))|Records1],
        Same = Slot,
        Slot1 is Slot + 1
    ),
    seen(Seen, Entry, Excluded-Same),
    Entry1 is Entry + 1,
    slots(Excludes, Parents, Weights, Menu-Entry1, Seen-Others, Slot1, Next, Records1, Records).

seen(Seen, Entry, Pair) :-
    Place is Entry + 1,
    arg(Place, Seen, Pair).

masks([], _, Free, Free, Nested, Nested).
masks([slot(_, _, Weight, rule(_, Parents))|Records], Bit, Free0, Free, Nested0, Nested) :-
    Free1 is Free0 \/ Bit * sign(Weight),
    (   Parents == []
    ->  Nested1 = Nested0
    ;   Nested1 is Nested0 \/ Bit
    ),
    Bit1 is Bit << 1,
    masks(Records, Bit1, Free1, Free, Nested1, Nested).

%!  general_bundle(+Search, +Longest, -Stem, -Tips) is nondet.
%
%   Gives the answers of general/3 in bundles. Stem and Tips are bitsets of
%   slots. Stem with any one bit of Tips is a member of G, which takes the top
%   from the menus that it does not name. Tips is 0 only in a problem with no
%   negatives, whose one member is the empty Stem.

general_bundle(search([], _, _, _), _, 0, 0) :-
    !.
general_bundle(search(Edges, Free, Nested, Table), Longest, Stem, Tips) :-
    functor(Table, _, Slots),
    (   Longest == inf
    ->  Room = Slots
    ;   Room = Longest
    ),
    Room > 0,
    grow(Edges, [], Free, Room, 0, Nested-Table, Stem, Tips).

% Open are the edges that Stem0 leaves, and Free the slots that may join it.
grow(Open, Witnesses, Free, Room, Stem0, Rules, Stem, Tips) :-
    Open = [First|Rest],
    Branches0 is First /\ Free,
    Fewest is popcount(Branches0),
    scan(Rest, Free, Fewest, Branches0, Branches1, First, Closing),
    (   Rules = Nested-Table,
        Tips0 is Closing /\ Free,
        Doubtful is Tips0 /\ Nested,
        highest(Doubtful, Closing, Table, Tips0, Tips),
        Tips =\= 0,
        Stem = Stem0
    ;   Room > 1,
        Room1 is Room - 1,
        Branches is Branches1 /\ \Closing,
        Free1 is Free /\ \Branches1,
        branch(Branches, Open, Witnesses, Free1, Room1, Stem0, Rules, Stem, Tips)
    ).

scan([], _, _, Branches, Branches, Closing, Closing).
scan([Edge|Edges], Free, Fewest, Branches0, Branches, Closing0, Closing) :-
    Closing1 is Closing0 /\ Edge,
    Count is popcount(Edge /\ Free),
    (   Count < Fewest
    ->  Count > 0,
        Branches1 is Edge /\ Free,
        scan(Edges, Free, Count, Branches1, Branches, Closing1, Closing)
    ;   scan(Edges, Free, Fewest, Branches0, Branches, Closing1, Closing)
    ).

highest(0, _, _, Tips, Tips) :-
    !.
highest(Doubtful, Closing, Table, Tips0, Tips) :-
    Place is lsb(Doubtful) + 1,
    arg(Place, Table, rule(_, Parents)),
    Rest is Doubtful /\ (Doubtful - 1),
    (   member(Parent, Parents),
        Parent /\ Closing =\= 0
    ->  Tips1 is Tips0 xor Doubtful xor Rest
    ;   Tips1 = Tips0
    ),
    highest(Rest, Closing, Table, Tips1, Tips).

branch(Branches, Open0, Witnesses0, Free0, Room, Stem0, Rules, Stem, Tips) :-
    Branches =\= 0,
    Bit is Branches /\ -Branches,
    (   Place is lsb(Bit) + 1,
        Rules = _-Table,
        arg(Place, Table, rule(Others, Parents)),
        split(Open0, Bit, Hit, Open),
        (   Parents == []
        ->  Free1 is Free0 /\ Others,
            spare([Hit], 0, Free1, Free2, Witnesses, Witnesses1)
        ;   Free1 is Free0 /\ Others,
            own(Parents, Hit, Free1, Free2, Witnesses, Witnesses1)
        ),
        spare(Witnesses0, Bit, Free2, Free, Witnesses1, []),
        Stem1 is Stem0 \/ Bit,
        grow(Open, Witnesses, Free, Room, Stem1, Rules, Stem, Tips)
    ;   Rest is Branches xor Bit,
        Free is Free0 \/ Bit,
        branch(Rest, Open0, Witnesses0, Free, Room, Stem0, Rules, Stem, Tips)
    ).

split([], _, [], []).
split([Edge|Edges], Bit, Hit, Open) :-
    (   Edge /\ Bit =:= 0
    ->  Open = [Edge|Open1],
        split(Edges, Bit, Hit, Open1)
    ;   Hit = [Edge|Hit1],
        split(Edges, Bit, Hit1, Open)
    ).

own([], _, Free, Free, Witnesses, Witnesses).
own([Parent|Parents], Hit, Free0, Free, [Edges|Witnesses0], Witnesses) :-
    missed(Hit, Parent, Edges, Free0, Fatal),
    Edges \== [],
    Free1 is Free0 xor Fatal,
    own(Parents, Hit, Free1, Free, Witnesses0, Witnesses).

spare([], _, Free, Free, Witnesses, Witnesses).
spare([Edges0|Rest], Bit, Free0, Free, [Edges|Witnesses0], Witnesses) :-
    missed(Edges0, Bit, Edges, Free0, Fatal),
    Free1 is Free0 xor Fatal,
    spare(Rest, Bit, Free1, Free, Witnesses0, Witnesses).

missed([], _, [], Fatal, Fatal).
missed([Edge|Edges0], Bit, Edges, Fatal0, Fatal) :-
    (   Edge /\ Bit =:= 0
    ->  Edges = [Edge|Edges1],
        Fatal1 is Fatal0 /\ Edge,
        missed(Edges0, Bit, Edges1, Fatal1, Fatal)
    ;   missed(Edges0, Bit, Edges, Fatal0, Fatal)
    ).

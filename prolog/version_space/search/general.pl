:- module(vs_general,
          [ general_search/5,           % +Menus, +Negatives, -Alone, -Slots, -State
            general_bundle/4,           % +State, +Longest, -Stem, -Tips
            general_forks/3,            % +State, +Stem, -Forks
            general_split/3             % +Slots, +State0, -State
          ]).
:- use_module('../budget', [check_time/0]).
:- use_module(hypergraph, [edges/3, weighted_slots/2, split/4, thinned/2]).
:- autoload(library(apply), [maplist/3]).
:- autoload(library(lists), [last/2, member/2, nextto/3]).
:- autoload(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> The general boundary of one part, depth first

This is MMCS (Murakami and Uno, "Efficient algorithms for dualizing
large-scale hypergraphs", 2014), carried from sets over to menus.

A *slot* is an entry that excludes more than each of its parents, but not all;
an entry that excludes all can only be a member *alone*. Sets of slots are
bitsets, and a negative is an *edge*: the slots that exclude it. For each of its
parents, a chosen slot needs a *witness*: a negative that it excludes, and
neither that parent nor another chosen slot.

This is the plain form. general_lanes.pl takes over a search that proves long.
*/

%!  general_search(+Menus, +Negatives, -Alone, -Slots, -State) is det.
%
%   State starts the search for choices from Menus that exclude the bitset
%   Negatives. A menu lists entry(Name, Parents, Excluded, Usable), where Usable
%   is 0 or 1. Alone and Slots are lists of names; bit I is element I of Slots.

general_search(Menus, Negatives, Alone, Slots, state(Edges, [], Free, 0, Rules)) :-
    map_list_to_pairs(strength, Menus, Ranked),
    keysort(Ranked, Rising),
    menus_slots(Rising, Negatives, 0, Records, Alone),
    maplist(arg(1), Records, Slots),
    maplist(arg(2), Records, Columns),
    maplist(arg(3), Records, Usable),
    maplist(arg(4), Records, List),
    edges(Columns, Negatives, Edges0),
    thinned(Edges0, Edges1),
    sort(0, @>, Edges1, Edges),
    weighted_slots(Usable, Free),
    (   nextto(rule(Others, _), rule(Next, _), List),
        Others =:= Next
    ->  Table =.. [rules|List],
        Rules = nested(Table)
    ;   Rules = flat
    ).

% Menus that exclude more, to judge by their last entries, get the higher slots,
% and their edges come first. Settled early, they leave far fewer states to visit.
strength(Entries, Count) :-
    last(Entries, entry(_, _, Excluded, _)),
    Count is popcount(Excluded).

% A record is slot(Name, Excluded, Usable, rule(Others, Parents)). Others masks
% out the slots of its menu. Parents has the bit of each parent, which is 0 for
% the top. Where no menu has two slots, the rules say nothing: `flat`.
menus_slots([], _, _, [], []).
menus_slots([_-[Top|Entries]|Menus], All, First, Records, Alone) :-
    length([Top|Entries], Size),
    functor(Seen, seen, Size),
    arg(1, Seen, 0-0),
    slots(Entries, 2, menu(All, Seen, Others), First, Next, Records-Alone, Rest-Later),
    Others is -1 - ((1 << Next) - (1 << First)),
    menus_slots(Menus, All, Next, Rest, Later).

% Seen maps each entry to Excluded-Bit: its own, or an ancestor's that excludes the same.
slots([], _, _, Next, Next, Found, Found).
slots([entry(Name, Parents, Excluded, Usable)|Entries], Place, Menu, Slot, Next, Found0, Found) :-
    Menu = menu(All, Seen, Others),
    maplist(seen(Seen), Parents, Pairs),
    (   member(Above-Bit, Pairs),
        Above =:= Excluded
    ->  Found0-Slot = Found1-Slot1
    ;   Excluded =:= All
    ->  Found1 = Records-Alone,
        ( Usable =:= 1 -> Found0 = Records-[Name|Alone] ; Found0 = Found1 ),
        Slot1-Bit = Slot-0
    ;   pairs_values(Pairs, Bits),
        Found0 = [slot(Name, Excluded, Usable, rule(Others, Bits))|Records]-Alone,
        Found1 = Records-Alone,
        Bit is 1 << Slot,
        Slot1 is Slot + 1
    ),
    arg(Place, Seen, Excluded-Bit),
    Later is Place + 1,
    slots(Entries, Later, Menu, Slot1, Next, Found1, Found).

seen(Seen, Entry, Pair) :-
    Place is Entry + 1,
    arg(Place, Seen, Pair).

%!  general_bundle(+State, +Longest, -Stem, -Tips) is nondet.
%
%   Stem and Tips are bitsets of slots, and Stem with any one of Tips is a member
%   of G. It has at most Longest (or `inf`) slots besides those of State.

general_bundle(state(Open, Witnesses, Free, Stem0, Rules), Longest, Stem, Tips) :-
    ( Longest == inf -> Room = 0x3000_0000 ; Room = Longest ),
    grow(Open, Witnesses, Free, Room, Stem0, Rules, Stem, Tips).

%!  general_forks(+State, +Stem, -Forks) is det.
%
%   Forks are what general_bundle/4 has left to do after the bundle of Stem. In
%   fork(Taken, Free, Branches) it has yet to take each of Branches, the highest first.

general_forks(state(Open, Witnesses, Free0, Taken, Rules), Stem, [Fork|Forks]) :-
    Open = [First|Rest],
    Choices0 is First /\ Free0,
    Fewest is popcount(Choices0),
    scan(Rest, Free0, Fewest, Choices0, Choices, First, Closing),
    Branches is Choices xor (Closing /\ Free0),
    Fork = fork(Taken, Free, Left),
    (   Stem =:= Taken
    ->  Left = Branches,
        Free is Free0 xor Choices xor Left,
        Forks = []
    ;   Slot is msb(Branches /\ Stem),
        Left is Branches /\ ((1 << Slot) - 1),
        Free is Free0 xor Choices xor Left,
        Allowed is Free \/ (1 << Slot),
        once(general_split([Slot], state(Open, Witnesses, Allowed, Taken, Rules), State)),
        general_forks(State, Stem, Forks)
    ).

%!  general_split(+Slots, +State0, -State) is nondet.
%
%   State has taken one of the list Slots, and may take none that comes before it.

general_split([Slot|Slots], state(Open0, Witnesses0, Free0, Stem0, Rules), State) :-
    Bit is 1 << Slot,
    Rest is Free0 xor (Free0 /\ Bit),
    (   Rest =\= Free0,
        take(Rules, Bit, Open0, Open, Rest, Free1, Witnesses, Older),
        spare(Witnesses0, Bit, Free1, Free, Older),
        Stem is Stem0 \/ Bit,
        State = state(Open, Witnesses, Free, Stem, Rules)
    ;   general_split(Slots, state(Open0, Witnesses0, Rest, Stem0, Rules), State)
    ).

% grow(+Open, +Witnesses, +Free, +Room, +Stem0, +Rules, -Stem, -Tips)
%
% Open are the edges that Stem0 leaves. Free are the slots that can join it
% without taking the last of any list of Witnesses. Those in every open edge
% end a member. Any other member has a slot of the edge with the fewest.
grow(Open, Witnesses, Free, Room, Stem0, Rules, Stem, Tips) :-
    Open = [First|Rest],
    Choices0 is First /\ Free,
    Fewest is popcount(Choices0),
    scan(Rest, Free, Fewest, Choices0, Choices, First, Closing),
    Tips0 is Closing /\ Free,
    (   Tips0 \== 0,
        Stem = Stem0,
        tips(Rules, Closing, Tips0, Tips)
    ;   Room > 1,
        Choices =\= Tips0,
        ( Rest = [_, _, _, _, _|_] -> worthwhile(Open, Free, Room) ; true ),
        Branches is Choices xor Tips0,
        Room1 is Room - 1,
        Free1 is Free xor Choices,
        branch(Branches, Open, Witnesses, Free1, Room1, Stem0, Rules, Stem, Tips)
    ).

% Edges that share no slot take one each.
worthwhile(Open, Free, Room) :-
    check_time,
    ( Room > 0x1000_0000 -> true ; packed(Open, Free, 0, Room) ).

packed([], _, _, _).
packed([Edge|Edges], Free, Taken0, Room0) :-
    (   Edge /\ Taken0 =:= 0
    ->  Room0 > 0,
        Room is Room0 - 1,
        Taken is Taken0 \/ (Edge /\ Free),
        packed(Edges, Free, Taken, Room)
    ;   packed(Edges, Free, Taken0, Room0)
    ).

scan([], _, _, Choices, Choices, Closing, Closing).
scan([Edge|Edges], Free, Fewest, Choices0, Choices, Closing0, Closing) :-
    Closing1 is Closing0 /\ Edge,
    (   popcount(Edge /\ Free) < Fewest
    ->  Choices1 is Edge /\ Free,
        Choices1 \== 0,
        Count is popcount(Choices1),
        scan(Edges, Free, Count, Choices1, Choices, Closing1, Closing)
    ;   scan(Edges, Free, Fewest, Choices0, Choices, Closing1, Closing)
    ).

% A slot is no tip if one of its parents closes the open edges too.
tips(flat, _, Tips, Tips).
tips(nested(Table), Closing, Tips0, Tips) :-
    highest(Tips0, Closing, Table, Tips0, Tips),
    Tips \== 0.

highest(0, _, _, Tips, Tips) :-
    !.
highest(Slots, Closing, Table, Tips0, Tips) :-
    Place is lsb(Slots) + 1,
    arg(Place, Table, rule(_, Parents)),
    Rest is Slots /\ (Slots - 1),
    (   member(Parent, Parents),
        Parent /\ Closing =\= 0
    ->  Tips1 is Tips0 xor Slots xor Rest
    ;   Tips1 = Tips0
    ),
    highest(Rest, Closing, Table, Tips1, Tips).

% Takes each slot of Branches in turn, the highest first. It is not free in the
% later turns, so no member is found twice. Most turns leave one open edge, and
% then the lists of witnesses need not be rebuilt.
branch(Branches, Open0, Witnesses0, Free0, Room, Stem0, Rules, Stem, Tips) :-
    Bit is 1 << msb(Branches),
    Rest is Branches xor Bit,
    (   Allowed is Free0 \/ Rest,
        take(Rules, Bit, Open0, Open, Allowed, Free1, Witnesses, Older),
        (   Open = [Last]
        ->  Tips0 is Last /\ Free1,
            Tips0 \== 0,
            harmless(Witnesses0, Bit, Tips0, Tips1),
            Stem is Stem0 \/ Bit,
            tips(Rules, Last, Tips1, Tips)
        ;   spare(Witnesses0, Bit, Free1, Free, Older),
            Stem1 is Stem0 \/ Bit,
            grow(Open, Witnesses, Free, Room, Stem1, Rules, Stem, Tips)
        )
    ;   Rest \== 0,
        branch(Rest, Open0, Witnesses0, Free0, Room, Stem0, Rules, Stem, Tips)
    ).

% The witnesses of a new slot are among the edges that it Hit. Dropping the
% slots that no open edge has makes older witnesses safe sooner; in nested menus
% that costs more than it saves.
take(flat, Bit, Open0, Open, Free0, Free, Witnesses0, Witnesses) :-
    divide(Open0, Bit, Hit, Open, Free0, Fatal, 0, Useful),
    Free is (Free0 xor Fatal) /\ Useful,
    Free \== 0,
    (   Hit = [_]
    ->  Witnesses0 = Witnesses
    ;   Witnesses0 = [Hit|Witnesses]
    ).
take(nested(Table), Bit, Open0, Open, Free0, Free, Witnesses0, Witnesses) :-
    split(Open0, Bit, Hit, Open),
    Place is lsb(Bit) + 1,
    arg(Place, Table, rule(Others, Parents)),
    Free1 is Free0 /\ Others,
    against(Parents, Hit, Free1, Free, Witnesses0, Witnesses).

% As split/4. Fatal are the slots of Fatal0 that are in every edge of Hit, and
% Useful those in any edge of Open.
divide([], _, [], [], Fatal, Fatal, Useful, Useful).
divide([Edge|Edges], Bit, Hit, Open, Fatal0, Fatal, Useful0, Useful) :-
    (   Edge /\ Bit =:= 0
    ->  Open = [Edge|Open1],
        Useful1 is Useful0 \/ Edge,
        divide(Edges, Bit, Hit, Open1, Fatal0, Fatal, Useful1, Useful)
    ;   Hit = [Edge|Hit1],
        Fatal1 is Fatal0 /\ Edge,
        divide(Edges, Bit, Hit1, Open, Fatal1, Fatal, Useful0, Useful)
    ).

against([], _, Free, Free, Witnesses, Witnesses).
against([Parent|Parents], Hit, Free0, Free, Witnesses0, Witnesses) :-
    strike(Hit, Parent, Free0, Free1, Witnesses0, Witnesses1),
    against(Parents, Hit, Free1, Free, Witnesses1, Witnesses).

spare([], _, Free, Free, []).
spare([Edges|Lists], Bit, Free0, Free, Witnesses0) :-
    strike(Edges, Bit, Free0, Free1, Witnesses0, Witnesses),
    spare(Lists, Bit, Free1, Free, Witnesses).

% Strikes from one list the witnesses that Bit excludes, and fails if that is
% all. A witness with no free slot is safe for good, so its list is not kept. A
% lone witness is always such a one.
strike(Edges0, Bit, Free0, Free, Witnesses0, Witnesses) :-
    (   missed(Edges0, Bit, Free0, Edges, Free0, Fatal)
    ->  Free is Free0 xor Fatal,
        (   Edges = [_]
        ->  Witnesses0 = Witnesses
        ;   Edges \== [],
            Witnesses0 = [Edges|Witnesses]
        )
    ;   Free = Free0,
        Witnesses0 = Witnesses
    ).

% Edges are those without Bit, and Fatal the slots of Fatal0 that are in them
% all. Fails if one of them has no slot of Free.
missed([], _, _, [], Fatal, Fatal).
missed([Edge|Edges0], Bit, Free, Edges, Fatal0, Fatal) :-
    (   Edge /\ Bit =:= 0
    ->  Edge /\ Free =\= 0,
        Edges = [Edge|Edges1],
        Fatal1 is Fatal0 /\ Edge,
        missed(Edges0, Bit, Free, Edges1, Fatal1, Fatal)
    ;   missed(Edges0, Bit, Free, Edges, Fatal0, Fatal)
    ).

% As spare/5 for Tips alone, but leaves a list as soon as it cannot rule one out.
harmless([], _, Tips, Tips).
harmless([Edges|Lists], Bit, Tips0, Tips) :-
    harmless(Edges, Bit, Tips0, Lists, Tips0, Tips).

harmless([], Bit, Fatal, Lists, Tips0, Tips) :-
    Fatal =\= Tips0,
    Tips1 is Tips0 xor Fatal,
    harmless(Lists, Bit, Tips1, Tips).
harmless([Edge|Edges], Bit, Fatal0, Lists, Tips0, Tips) :-
    (   Edge /\ Bit =:= 0
    ->  Fatal is Fatal0 /\ Edge,
        (   Fatal == 0
        ->  harmless(Lists, Bit, Tips0, Tips)
        ;   harmless(Edges, Bit, Fatal, Lists, Tips0, Tips)
        )
    ;   harmless(Edges, Bit, Fatal0, Lists, Tips0, Tips)
    ).

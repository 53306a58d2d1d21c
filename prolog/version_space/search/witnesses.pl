:- module(vs_witnesses,
          [ judge/6,                    % +Board, +Edges, +Columns, +Rules, +Missing, -Judge
            judged/5,                   % +Judge, +Lanes, +Taken, +Allowed, -Open-Free
            scarce/4                    % +Judge, +Open, +Free, -Scarce
          ]).
:- use_module('../attribute', [columns/3]).
:- use_module('../tables', [chosen/3]).
:- use_module(circuit, [circuit/5, unions_circuit/4, run/3]).
:- use_module(hypergraph, [bitwise_or/3]).
:- use_module(lanes).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, foldl/5, foldl/6, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, nth1/3, same_length/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> Which slots can join each state of a block

A slot can join a state if every taken slot would keep a witness: an edge that is
hit just once, by that slot, and that the new one misses (see general.pl). A *judge*
has circuits that decide this for all lanes, in one of two ways:

  - by_slot(Judging, Scarcity) tests each pair of slots that share an edge. That is
    little work where edges are short.
  - by_turn(Edges, Hitting, Missing, Nesting) looks at the last taken slot of every
    lane, then at the one before it, and so on. That is little work where members are short.
*/

%!  judge(+Board, +Edges, +Columns, +Rules, +Missing, -Judge) is det.
%
%   Columns are Edges crosswise. The circuit Missing takes a set of edges to the
%   slots that are out of one of them.

judge(Board, Edges, Columns, flat, _, by_slot(Judging, Scarcity)) :-
    aggregate_all(sum(popcount(Edge)), member(Edge, Edges), Total),
    length(Edges, Width),
    length(Columns, Count),
    Total =< 8 * Width,
    Total * Count =< 1 << 18,
    !,
    maplist(same_length(Columns), [Slots, Allowed, Untaken]),
    maplist(same_length(Edges), [Open, Once]),
    BySlot =.. [slots|Slots],
    maplist(chosen(BySlot), Edges, Lists),
    foldl(counted(Lanes), Lists, Open, Once, Counting, []),
    foldl(other_lanes(Lanes), Slots, Untaken, Steps, Counting),
    ByEdge =.. [edges|Once],
    maplist(sparing(ByEdge, Columns, Untaken), Columns, Allowed, Free),
    circuit(Board, [Lanes, Slots, Allowed], Steps, [Open, Free], Judging),
    maplist(at_most_one, Lists, Among, Few),
    circuit(Board, [Slots, Among], [], Few, Scarcity).
judge(Board, Edges, Columns, Rules, Missing, by_turn(Edges, Hitting, Missing, Nesting)) :-
    length(Edges, Width),
    length(Columns, Count),
    unions_circuit(Board, Edges, Count, Hitting),
    nesting(Rules, Board, Columns, Width, Nesting).

counted(Lanes, Slices, None, One) -->
    { foldl(count, Slices, 0-0, Any-Several) },
    [None is Lanes xor Any, One is Lanes xor None xor Several].

% The expressions for the lanes that are in any of some slices, and in several.
count(Slice, Any0-Several0, Any-Several) :-
    (   Any0 == 0
    ->  Any-Several = Slice-0
    ;   Any = Any0 \/ Slice,
        ( Several0 == 0 -> Several = Any0 /\ Slice ; Several = Several0 \/ (Any0 /\ Slice) )
    ).

other_lanes(Lanes, Slice, Others) -->
    [Others is Lanes xor Slice].

at_most_one(Slices, Lanes, Lanes xor (Lanes /\ Several)) :-
    foldl(count, Slices, 0-0, _-Several).

% Free is the expression for the lanes where the slot with the column Own spares every other.
sparing(ByEdge, Columns, Untaken, Own, Allowed, Free) :-
    foldl(spares(ByEdge, Own), Columns, Untaken, Allowed, Free).

spares(ByEdge, Own, Other, Untaken, Free0, Free) :-
    (   Other /\ Own =:= 0
    ->  Free = Free0
    ;   Missed is Other xor (Other /\ Own),
        chosen(ByEdge, Missed, Witnesses),
        foldl(or, Witnesses, Untaken, Spared),
        Free = Free0 /\ Spared
    ).

or(Right, Left, Left \/ Right).

% In nested menus, Mates takes slots to all those of their menus. A *need* has the
% edges that can be a slot's witnesses against its first parent, or its second, and
% so on. It is need(ToEdges, ToSlots): a circuit each way.
nesting(flat, _, _, _, flat).
nesting(nested(Table), Board, Columns, Width, nested(Mates, Needs)) :-
    compound_name_arguments(Table, _, Rules),
    length(Rules, Count),
    findall(Menu, ( member(rule(Others, _), Rules), Menu is \ Others ), Menus),
    unions_circuit(Board, Menus, Count, Mates),
    aggregate_all(max(Size), ( member(rule(_, Parents), Rules), length(Parents, Size) ), Most),
    BySlot =.. [columns|Columns],
    findall(need(ToEdges, ToSlots),
            ( between(1, Most, Number),
              maplist(gain(BySlot, Number), Rules, Columns, Gains),
              crosswise(Gains, Width, Rows),
              unions_circuit(Board, Rows, Count, ToEdges),
              unions_circuit(Board, Gains, Width, ToSlots)
            ),
            Needs).

gain(BySlot, Number, rule(_, Parents), Column, Gain) :-
    ( nth1(Number, Parents, Parent) -> true ; Parents = [Parent|_] ),
    chosen(BySlot, Parent, Above),
    foldl(bitwise_or, Above, 0, Shared),
    Gain is Column xor Shared.

%!  judged(+Judge, +Lanes, +Taken, +Allowed, -Outcome) is det.
%
%   Outcome is Open-Free: the edges that Taken leaves, and those of Allowed that can join it.

judged(by_slot(Judging, _), Lanes, Taken, Allowed, Open-Free) :-
    run(Judging, [Lanes, Taken, Allowed], [Open, Free]).
judged(by_turn(Edges, Hitting, Missing, Nesting), Lanes, Taken, Allowed, Open-Free) :-
    turns(Taken, Lanes, Turns),
    pairs_values(Turns, Slots),
    maplist(run(Hitting), Slots, Hits),
    columns(Edges, Hits, Lists),
    maplist(rare(Lanes), Lists, Open, Once),
    fitting(Nesting, Taken, Open, Allowed, Fitting),
    foldl(turn(Nesting, Missing, Once), Turns, Hits, Fitting, Free).

% Of Lanes, None are in no slice of the list, and One in just one.
rare(Lanes, Slices, None, One) :-
    rare(Slices, 0, 0, Lanes, None, One).

rare([], Any, Several, Lanes, None, One) :-
    None is Lanes xor Any,
    One is Any xor Several.
rare([Slice|Slices], Any0, Several0, Lanes, None, One) :-
    Several is Several0 \/ (Any0 /\ Slice),
    Any is Any0 \/ Slice,
    rare(Slices, Any, Several, Lanes, None, One).

% A turn is Idle-Slots, with one taken slot in each lane that is not Idle.
turns(Taken, Lanes, Turns) :-
    lasts(Taken, Slots, Others, Busy),
    (   Busy =:= 0
    ->  Turns = []
    ;   Idle is Lanes xor Busy,
        Turns = [Idle-Slots|Rest],
        turns(Others, Lanes, Rest)
    ).

% A new slot must be of a new menu, and find witnesses of its own.
fitting(flat, _, _, Free, Free).
fitting(nested(Mates, Needs), Taken, Open, Allowed, Free) :-
    run(Mates, Taken, Used),
    both(Allowed, Used, Lost),
    differing(Allowed, Lost, Unused),
    foldl(needed(Open), Needs, Unused, Free).

needed(Open, need(_, ToSlots), Free0, Free) :-
    run(ToSlots, Open, Needed),
    both(Free0, Needed, Free).

turn(flat, Missing, Once, Idle-_, Hit, Free0, Free) :-
    spared(Missing, Once, Idle, Hit, Free0, Free).
turn(nested(_, Needs), Missing, Once, Idle-Slots, _, Free0, Free) :-
    maplist(need_edges(Slots), Needs, Hits),
    foldl(spared(Missing, Once, Idle), Hits, Free0, Free).

need_edges(Slots, need(ToEdges, _), Edges) :-
    run(ToEdges, Slots, Edges).

spared(Missing, Once, Idle, Hit, Free0, Free) :-
    both(Hit, Once, Witnesses),
    run(Missing, Witnesses, Sparing),
    maplist(bitwise_or(Idle), Sparing, Harmless),
    both(Free0, Harmless, Free).

%!  scarce(+Judge, +Open, +Free, -Scarce) is det.
%
%   Scarce are the Open edges that have no slot of Free, and, where that is cheap
%   to tell, those that have one.

scarce(by_slot(_, Scarcity), Open, Free, Scarce) :-
    run(Scarcity, [Free, Open], Scarce).
scarce(by_turn(_, Hitting, _, _), Open, Free, Scarce) :-
    run(Hitting, Free, Possible),
    both(Open, Possible, Ample),
    differing(Open, Ample, Scarce).

:- module(vs_general_lanes,
          [ lanes_bundles/5             % +State, +Count, +Forks, -Stems, -Tips
          ]).
:- use_module('../budget', [check_time/0]).
:- use_module(circuit, [with_circuits/2, unions_circuit/4, run/3]).
:- use_module(hypergraph, [bitwise_or/3]).
:- use_module(lanes).
:- use_module(threads, [processors/1, side_by_side/3]).
:- use_module(witnesses, [judge/6, judged/5, scarce/4]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> The search of general.pl, on thousands of states at once

A *block* is Lanes-[Taken, Free], with a state in each lane (see lanes.pl). A
state is no more than those two sets of slots: its open edges and its witnesses
are worked out afresh, which costs less than moving them from lane to lane.
*/

%!  lanes_bundles(+State, +Count, +Forks, -Stems, -Tips) is nondet.
%
%   Stems and Tips are the slices of some bundles. Together, the answers have the
%   members that are left in Forks of the search that began at State.

lanes_bundles(State, Count, Forks, Stems, Tips) :-
    maplist(field(Forks, Count), [1, 2, 3], Parents),
    with_circuits(Board, ( plan(Board, State, Count, Plan), descend(Plan, Parents, Stems, Tips) )).

field(Forks, Count, Place, Slices) :-
    maplist(arg(Place), Forks, Bitsets),
    crosswise(Bitsets, Count, Slices).

% From a set of edges, Meeting gives the slots that are in one, and Missing those
% that are out of one. A block has at Most so many lanes, to stay near the processor.
plan(Board, state(Unsorted, _, _, _, Rules), Count, plan(Judge, Meeting, Missing, Most, Threads)) :-
    map_list_to_pairs(urgency(Count), Unsorted, Pairs),
    keysort(Pairs, Rising),
    pairs_values(Rising, Edges),
    length(Edges, Width),
    crosswise(Edges, Count, Columns),
    findall(Others, ( member(Column, Columns), Others is (1 << Width) - 1 - Column ), Complements),
    unions_circuit(Board, Columns, Width, Meeting),
    unions_circuit(Board, Complements, Width, Missing),
    judge(Board, Edges, Columns, Rules, Missing, Judge),
    Most is min(max(1 << 13, (1 << 21) // Width), min(1 << 15, (1 << 24) // (Count + Width))),
    processors(Threads).

% Edges with few slots are branched on first, and then those with high slots, which exclude most.
urgency(Count, Edge, Fewness-Height) :-
    Fewness is -popcount(Edge),
    aggregate_all(sum(popcount(Edge >> (Count*N // 8))), between(1, 7, N), Height).

% The first block of some size is shared among threads.
descend(Plan, Parents, Stems, Tips) :-
    Plan = plan(Judge, Meeting, Missing, Most, Count),
    children(Parents, Most, Most, [], Block),
    (   Count > 1,
        Block = Lanes-_,
        popcount(Lanes) > 16
    ->  findall(Share, share(Count, Block, Share), Shares),
        side_by_side(Shares, grown(plan(Judge, Meeting, Missing, Most, 1)), Stems-Tips)
    ;   grow(Plan, Block, Stems, Tips)
    ).

% Neighbouring lanes have about as much work ahead, so they are dealt out like cards.
share(Count, Lanes0-Lists0, Lanes-Lists) :-
    between(1, Count, Number),
    Length is (msb(Lanes0) // Count + 1) * Count,
    Dealt is Lanes0 /\ ((((1 << Length) - 1) // ((1 << Count) - 1)) << (Number - 1)),
    Dealt =\= 0,
    squeezed(Dealt, Lists0, Lanes, Lists).

grown(Plan, Block, Stems-Tips) :-
    grow(Plan, Block, Stems, Tips).

% A slot that is out of no open edge ends a member. Any other member has a slot
% of one chosen edge: a scarce one, if there is any.
grow(Plan, Lanes-[Taken, Allowed], Stems, Tips) :-
    Plan = plan(Judge, Meeting, Missing, _, _),
    judged(Judge, Lanes, Taken, Allowed, Open-Harmless),
    run(Missing, Open, Unfinished),
    both(Harmless, Unfinished, Free),
    (   differing(Harmless, Free, Closing),
        foldl(bitwise_or, Closing, 0, Ending),
        Ending =\= 0,
        squeezed(Ending, [Taken, Closing], _, [Stems, Tips])
    ;   scarce(Judge, Open, Free, Scarce),
        branching_edge(Open, Scarce, Chosen),
        run(Meeting, Chosen, Choices),
        both(Free, Choices, Branches),
        descend(Plan, [Taken, Free, Branches], Stems, Tips)
    ).

branching_edge(Open, Scarce, Chosen) :-
    append(Open, Scarce, Candidates),
    lasts(Candidates, Lasts, _, _),
    same_length(Open, Ordinary),
    append(Ordinary, Urgent, Lasts),
    differing(Ordinary, Urgent, Chosen).

% children(+Parents, +Most, +Room, +Blocks, -Block)
%
% In each round every parent takes the last of its branches, which is not free in
% later rounds. Rounds are gathered in Blocks, until there is no Room for one more.
children(Parents, Most, Room0, Blocks, Block) :-
    check_time,
    Parents = [Taken0, Free0, Branches0],
    lasts(Branches0, Lasts, Branches, Lanes),
    Room is Room0 - popcount(Lanes),
    (   Lanes =:= 0
    ->  gathered(Blocks, Block)
    ;   gappy(Lanes, 4),
        \+ maplist(==(0), Branches)
    ->  squeezed(Lanes, Parents, _, Fewer),
        children(Fewer, Most, Room0, Blocks, Block)
    ;   Room < 0,
        Blocks \== []
    ->  ( gathered(Blocks, Block) ; children(Parents, Most, Most, [], Block) )
    ;   differing(Free0, Lasts, Free1),
        take(Lasts, Lanes, Taken0, Taken, Free1, Free),
        children([Taken0, Free1, Branches], Most, Room, [Lanes-[Taken, Free]|Blocks], Block)
    ).

take([], _, [], [], [], []).
take([New|News], Lanes, [T0|Ts0], [T|Ts], [F0|Fs0], [F|Fs]) :-
    T is (T0 /\ Lanes) \/ New,
    F is F0 /\ Lanes,
    take(News, Lanes, Ts0, Ts, Fs0, Fs).

gathered([First|Others], Lanes-Lists) :-
    abreast([First|Others], Lanes0-Lists0),
    (   gappy(Lanes0, 1.25)
    ->  squeezed(Lanes0, Lists0, Lanes, Lists)
    ;   Lanes-Lists = Lanes0-Lists0
    ).

gappy(Lanes, Times) :-
    msb(Lanes) > Times * popcount(Lanes) + 1024.

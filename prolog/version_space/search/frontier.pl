:- module(vs_frontier,
          [ frontier/4,                 % +Sizes, +Edges, +Order, -Frontier
            frontier_count/3,           % +Frontier, +Weights, -Count
            frontier_history/3,         % +Frontier, +Memo, -History
            frontier_recount/3          % +History, +Weights, -Count
          ]).
:- use_module('../budget', [check_time/0]).
:- use_module(hypergraph, [sharing/4, bitwise_or/3]).
:- use_module(lanes, [crosswise/3]).
:- use_module(memo).
:- use_module(sequence, [sequence/4]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/3]).
:- autoload(library(lists), [append/3, member/2, reverse/2, sum_list/2]).
:- set_prolog_flag(optimise, true).

/** <module> Counting on long menus, one menu at a time

This is frontier-based search (Kawahara, Inoue, Iwashita and Minato, 2017). Slots and
edges are as in count.pl. A *state* is the bitset of the edges that the choices so far
have not met. It also takes in each edge that will be met whenever one of those is, so
that states with the same future are equal.

A menu's *layer* is layer(Number, Missed, Due, Implied). Missed has, for what excludes nothing
and then for each slot, the edges that lack it. Due are the edges that no later menu can meet,
and Implied has the edges that each edge then implies.
*/

%!  frontier(+Sizes, +Edges, +Order, -Frontier) is det.
%
%   Sizes has the number of slots of each menu. Order is as for sequence/4.

frontier(Sizes, Edges, Order, frontier(All, Layers)) :-
    sum_list(Sizes, Width),
    crosswise(Edges, Width, Columns),
    foldl(next_menu, Sizes, Lists, Columns, []),
    foldl(menu, Lists, Menus, 1, _),
    length(Edges, Count),
    sequence(Order, Menus, Count, Sequence),
    reverse(Sequence, Rising),
    All is (1 << Count) - 1,
    findall(All, member(_, Edges), Everything),
    foldl(layer(All), Rising, Backwards, All-Everything, _),
    reverse(Backwards, Layers).

next_menu(Size, Menu, Columns0, Columns) :-
    length(Menu, Size),
    append(Menu, Columns, Columns0).

menu(Columns, Reach-menu(Number, Columns), Number, Next) :-
    foldl(bitwise_or, Columns, 0, Reach),
    Next is Number + 1.

layer(All, Reach-menu(Number, Columns), layer(Number, [All|Missed], Due, Implied),
      Due-Sets, Due1-Sets1) :-
    check_time,
    Implied =.. [implied|Sets],
    maplist(without(All), Columns, Missed),
    without(Due, Reach, Due1),
    foldl(implied(Columns), Sets, Sets1, 0, _).

without(Bitset0, Others, Bitset) :-
    Bitset is Bitset0 xor (Bitset0 /\ Others).

implied(Columns, Set0, Set, Edge, Next) :-
    sharing(Columns, Edge, Set0, Set),
    Next is Edge + 1.

%!  frontier_count(+Frontier, +Weights, -Count) is det.
%
%   As weighted_count/3.

frontier_count(frontier(All, Layers), Weights, Count) :-
    Table =.. [weights|Weights],
    foldl(descend(Table), Layers, [All-1], States),
    ( States = [_-Sum] -> Count = Sum ; Count = 0 ).

% States are State-Weight, each state once.
descend(Table, Layer, States0, States) :-
    (   States0 == []
    ->  States = []
    ;   chains(Layer, Table, Chains),
        Layer = layer(_, _, Due, Implied),
        foldl(generation(States0, Due, Implied), Chains, Children, []),
        keysort(Children, Sorted),
        ( Sorted = [State-Sum|Rest] -> merged(Rest, State, Sum, States) ; States = [] )
    ).

% A chain lists Missed-Weight for slots with a weight, each missed by all that miss the one before.
chains(layer(Number, Missed, _, _), Table, Chains) :-
    arg(Number, Table, Weights),
    chains(Missed, Weights, [], Chains).

chains([], [], Chain, Chains) :-
    ( Chain == [] -> Chains = [] ; Chains = [Chain] ).
chains([Missed|Others], [Weight|Weights], Chain, Chains) :-
    (   Weight =:= 0
    ->  chains(Others, Weights, Chain, Chains)
    ;   Chain = [Wider-_|_],
        Wider /\ Missed =\= Missed
    ->  Chains = [Chain|Rest],
        chains(Others, Weights, [Missed-Weight], Rest)
    ;   chains(Others, Weights, [Missed-Weight|Chain], Chains)
    ).

generation(States, Due, Implied, Chain, Children0, Children) :-
    generation(States, 0, Chain, Due, Implied, Children0, Children).

generation([], _, _, _, _, Children, Children).
generation([State-Sum|States], Count, Chain, Due, Implied, Children0, Children) :-
    ( Count /\ 255 =:= 0 -> check_time ; true ),
    children(Chain, State, 0, 0, Sum, Due, Implied, Children0, Children1),
    Next is Count + 1,
    generation(States, Next, Chain, Due, Implied, Children1, Children).

% Along a chain a state's child only grows. Left is the state without the child so far, and
% Weight that of the slots that have led to this child.
children([], _, Child, Weight, Sum, _, _, [Child-Product|Children], Children) :-
    Product is Sum * Weight.
children([Missed-Own|Chain], Left0, Child0, Weight0, Sum, Due, Implied, Children0, Children) :-
    New is Left0 /\ Missed,
    (   New =:= 0
    ->  Weight is Weight0 + Own,
        children(Chain, Left0, Child0, Weight, Sum, Due, Implied, Children0, Children)
    ;   (   Weight0 =:= 0
        ->  Children1 = Children0
        ;   Product is Sum * Weight0,
            Children0 = [Child0-Product|Children1]
        ),
        (   New /\ Due =:= 0
        ->  closure(New, Implied, Child0, Child),
            Left is Left0 xor (Left0 /\ Child),
            children(Chain, Left, Child, Own, Sum, Due, Implied, Children1, Children)
        ;   Children = Children1
        )
    ).

closure(Open, Implied, State0, State) :-
    Place is lsb(Open) + 1,
    arg(Place, Implied, Edges),
    State1 is State0 \/ Edges,
    Rest is Open xor (Open /\ Edges),
    ( Rest =:= 0 -> State = State1 ; closure(Rest, Implied, State1, State) ).

merged([], State, Sum, [State-Sum]).
merged([Next-Weight|Pairs], State, Sum0, Merged) :-
    (   Next =:= State
    ->  Sum is Sum0 + Weight,
        merged(Pairs, State, Sum, Merged)
    ;   Merged = [State-Sum0|Rest],
        merged(Pairs, Next, Weight, Rest)
    ).

%!  frontier_history(+Frontier, +Memo, -History) is det.
%!  frontier_recount(+History, +Weights, -Count) is det.
%
%   As frontier_count/3, for many Weights that differ little. History keeps the states of the
%   first layers while their weights stay the same. For the other layers, Memo has the count
%   from each state, under a name for their weights.

frontier_history(frontier(All, Layers), Memo, history(All, Layers, Memo, End, Kept)) :-
    new_name(End),
    findall(kept(none, none), member(_, Layers), Kept).

frontier_recount(history(All, Layers, Memo, End, Kept), Weights, Count) :-
    Table =.. [weights|Weights],
    unchanged(Layers, Kept, Table, Memo-End, [All-1], Count).

unchanged([], [], _, _, States, Count) :-
    ( States = [_-Sum] -> Count = Sum ; Count = 0 ).
unchanged([Layer|Layers], [Kept|Later], Table, Memo-End, States0, Count) :-
    arg(1, Layer, Number),
    arg(Number, Table, Weights),
    (   Kept = kept(Weights, Known)
    ->  (   Known == none
        ->  descend(Table, Layer, States0, States),
            nb_setarg(2, Kept, States)
        ;   States = Known
        ),
        unchanged(Layers, Later, Table, Memo-End, States, Count)
    ;   changed([Layer|Layers], [Kept|Later], Table, Memo, end(End), Future),
        total(States0, Future, Table, Memo, 0, Count)
    ).

% A future is end(Name), or future(Name, Layer, Chains, Future). Chains are made when first wanted.
changed([], [], _, _, End, End).
changed([Layer|Layers], [Kept|Later], Table, Memo, End, future(Name, Layer, _, Future)) :-
    changed(Layers, Later, Table, Memo, End, Future),
    arg(1, Layer, Number),
    arg(Number, Table, Weights),
    ( arg(1, Kept, Weights) -> true ; nb_setarg(1, Kept, Weights) ),
    nb_setarg(2, Kept, none),
    arg(1, Future, Next),
    (   recall(Memo, name(Next, Weights), Name)
    ->  true
    ;   new_name(Name),
        remember(Memo, name(Next, Weights), Name)
    ).

new_name(Name) :-
    flag(vs_futures, Name, Name + 1).

total([], _, _, _, Total, Total).
total([State-Weight|States], Future, Table, Memo, Total0, Total) :-
    ways(Future, State, Table, Memo, Ways),
    Total1 is Total0 + Weight * Ways,
    total(States, Future, Table, Memo, Total1, Total).

ways(end(_), _, _, _, 1).
ways(future(Name, Layer, Chains, Future), State, Table, Memo, Ways) :-
    (   recall(Memo, Name-State, Known)
    ->  Ways = Known
    ;   ( var(Chains) -> chains(Layer, Table, Chains) ; true ),
        Layer = layer(_, _, Due, Implied),
        foldl(generation([State-1], Due, Implied), Chains, Children, []),
        total(Children, Future, Table, Memo, 0, Ways),
        remember(Memo, Name-State, Ways)
    ).

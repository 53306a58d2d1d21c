:- module(vs_clause_choices,
          [ feasible/4,                 % +Count, +Tests, +Needs, +Reach
            useful/4,                   % +View, +Count, +Tests0, -Tests
            chosen/6,                   % +View, +Count, +Tests, +Needs, -Chosen, -Mask
            attainable/3,               % +Needs, +Left, +Reach
            first/3,                    % +List, -Element, -Later
            passes/3,                   % +Filter, +Path, +Tests
            wanted/2                    % +Want, +Mask
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(laws, [law/5]).
:- use_module(pace, [tick/0]).
:- use_module(proofs).
:- use_module(skeletons, [literals/3, meet/3]).
:- use_module(tables, [column/6, covered/3]).

:- set_prolog_flag(optimise, true).

/** <module> Choosing the tests for one skeleton

A *view* is view(Hunt, Role, Path, Base, Table, Listed), with the first two as
in parts.pl. Table is that of Base. If that is Path itself, Listed is `all`.
Otherwise it is an ancestor, and only the tests up to the index Listed have
columns; the others are *deferred* to a proof.

A *state* is state(Bits, Mask, Chosen, Deferred).
*/

%!  wanted(+Want, +Mask) is semidet.

wanted(want(Positives, Must, Least, rivals(Gaps, Holders, All)), Mask) :-
    Mask /\ Must =:= Must,
    Covered is Mask /\ Positives,
    popcount(Covered) >= Least,
    unrivalled(All, Covered, Gaps, Holders).

% An example that one rival lacks rules out all the others that lack it.
unrivalled(0, _, _, _) :-
    !.
unrivalled(Rivals, Covered, Gaps, Holders) :-
    First is lsb(Rivals) + 1,
    arg(First, Gaps, Gap),
    Beyond is Covered /\ Gap,
    Beyond \== 0,
    Example is msb(Beyond) + 1,
    arg(Example, Holders, Having),
    Fewer is Rivals /\ Having,
    unrivalled(Fewer, Covered, Gaps, Holders).

%!  attainable(+Needs, +Left, +Reach) is semidet.
%
%   Left more literals, each with at most Reach links, might meet Needs.

attainable(met, _, _).
attainable(uses(_, Others), Left, Reach) :-
    Left > 0,
    attainable(Others, Left, Reach).
attainable(needs(Idle, [_|Trees]), Left, Reach) :-
    Left > 0,
    length(Idle, Unused),
    Unused =< Left * Reach,
    length(Trees, Apart),
    Apart =< Left * (Reach - 1).

%!  passes(+Filter, +Path, +Tests) is semidet.

passes(Filter, Path, Tests) :-
    (   Filter == any
    ->  true
    ;   literals(Path, Tests, Literals),
        call(Filter, Literals)
    ).

%!  feasible(+Count, +Tests, +Needs, +Reach) is semidet.
%
%   Some Count of Tests meet Needs. This takes no table.

feasible(Count, Tests, Needs, Reach) :-
    \+ \+ choose(Count, Tests, Needs, Reach, blind, none, _).

%!  useful(+View, +Count, +Tests0, -Tests) is semidet.
%
%   Tests has all of Tests0 that may be in a wanted part, with Count more literals.
%   Fails if the skeleton itself covers too little.

useful(View, Count, Tests0, Tests) :-
    bare(View, Bare),
    View = view(hunt(_, _, _, Want, _, _), _, _, _, _, _),
    arg(2, Bare, Reached),
    wanted(Want, Reached),
    ( Count =:= 0 -> true ; may_be_wanted(View, Bare) ),
    tick,
    ( Count =< 1 -> Tests = Tests0 ; viable(Tests0, View, Bare, Tests) ).

bare(View, state(Alive, Reached, [], [])) :-
    arg(5, View, Table),
    arg(1, Table, Alive),
    covered(Table, Alive, Reached).

%!  chosen(+View, +Count, +Tests, +Needs, -Chosen, -Mask) is nondet.
%
%   Chosen are Count of Tests that meet Needs and make a wanted part, which covers Mask.

chosen(View, Count, Tests, Needs, Chosen, Mask) :-
    View = view(hunt(Search, _, _, _, _, _), Role, _, _, Table, Listed),
    arg(2, Table, Negative),
    bare(View, Bare),
    get_dict(reach, Search, Reach),
    choose(Count, Tests, Needs, Reach, View, Bare, State),
    State = state(Bits, Covered, Chosen, _),
    (   Listed == all
    ->  ( Role == piece -> true ; Bits /\ Negative =:= 0 ),
        Mask = Covered
    ;   prove(View, Role, State, Mask)
    ).

% While a need is unmet, the next test is one that helps with it.
choose(0, _, Needs, _, _, State, State) :-
    !,
    Needs == met.
choose(Left0, Tests, Needs0, Links, View, State0, State) :-
    Left is Left0 - 1,
    helping(Needs0, Tests, Helpers, Others),
    first(Helpers, Test, Later),
    meet(Needs0, Test, Needs),
    attainable(Needs, Left, Links),
    add_test(View, Left, Test, State0, State1),
    (   Left =:= 0
    ->  State = State1
    ;   ( Others == [] -> Rest0 = Later ; append(Later, Others, Rest0) ),
        (   Left > 1,
            View \== blind
        ->  tick,
            viable(Rest0, View, State1, Rest)
        ;   Rest = Rest0
        ),
        choose(Left, Rest, Needs, Links, View, State1, State)
    ).

% A test that is of no use now will be of none after others.
viable([], _, _, []).
viable([Test|Tests0], View, State0, Tests) :-
    (   \+ \+ ( add_test(View, 1, Test, State0, State), may_be_wanted(View, State) )
    ->  Tests = [Test|Rest]
    ;   Tests = Rest
    ),
    viable(Tests0, View, State0, Rest).

%!  first(+List, -Element, -Later) is nondet.
%
%   Element is each of List in turn, and Later those after it.

first([Element|Later], Element, Later).
first([_|List], Element, Later) :-
    first(List, Element, Later).

helping(met, Tests, Tests, []).
helping(uses(Unused, _), Tests, Helpers, Others) :-
    Last is 1 << msb(Unused),
    touching(Tests, Last, -1, Helpers, Others).
helping(needs(Idle, Trees), Tests, Helpers, Others) :-
    (   Trees = [Tree, _|_]
    ->  Outside is -1 - Tree,
        touching(Tests, Tree, Outside, Helpers, Others)
    ;   Idle = [Leaf|_],
        touching(Tests, Leaf, -1, Helpers, Others)
    ).

touching([], _, _, [], []).
touching([Test|Tests], One, Other, Helpers, Others) :-
    Test = t(_, _, Links, Used),
    (   Used /\ One =\= 0,
        Links /\ Other =\= 0
    ->  Helpers = [Test|Helpers1],
        touching(Tests, One, Other, Helpers1, Others)
    ;   Others = [Test|Others1],
        touching(Tests, One, Other, Helpers, Others1)
    ).

add_test(blind, _, _, State, State).
add_test(view(Hunt, Role, Path, Base, Table, Listed), Left, Test,
         state(Bits0, Mask0, Chosen, Deferred0), state(Bits, Mask, [Test|Chosen], Deferred)) :-
    Hunt = hunt(Search, World, Aim, Want, _, Filter),
    Test = t(Index, Literal, Links, _),
    passes(Filter, Path, [Test|Chosen]),
    (   ( Listed == all ; Index =< Listed )
    ->  column(Search, Aim, World, Base, Test, Column),
        Bits is Bits0 /\ Column,
        arg(2, Table, Negative),
        (   Left == 0,
            Role == whole,
            Listed == all
        ->  Bits /\ Negative =:= 0
        ;   true
        ),
        (   Aim == every
        ->  true
        ;   (Bits0 xor Bits) /\ Negative =\= 0
        ),
        Bits /\ Negative =\= Bits,
        covered(Table, Bits, Mask),
        wanted(Want, Mask),
        Deferred = Deferred0
    ;   \+ ( member(t(_, Other, OtherLinks, _), Chosen),
             Links /\ OtherLinks =\= 0,
             clash(Search, Aim, Literal, Other)
           ),
        Bits = Bits0,
        Mask = Mask0,
        Deferred = [Test|Deferred0]
    ).

clash(Search, Aim, One, Other) :-
    (   law(Search, Aim, One, Other, Law)
    ;   law(Search, Aim, Other, One, Law)
    ),
    Law \== none,
    Aim-Law \== every-implies.

may_be_wanted(View, State) :-
    (   arg(6, View, all)
    ->  true
    ;   prove(View, start, State, _)
    ).

% Most parts are ruled out by one positive that they miss, or by the first negative.
prove(view(Hunt, _, Path, Base, _, _), Role, state(Bits, Possible, _, Deferred), Mask) :-
    Hunt = hunt(Search, World, _, Want, _, _),
    World = world(_, _, _, Positives, Negatives),
    tick,
    new_proof(Search, World, Path, Base, Bits, Deferred, Proof),
    arg(2, Want, Must),
    (   Must =:= 0
    ->  true
    ;   Last is 1 << msb(Must),
        proves_any(Proof, Last)
    ),
    \+ ( Role == whole, proves_any(Proof, Negatives) ),
    (   Role == piece
    ->  Wanted = Possible
    ;   Wanted is Possible /\ Positives
    ),
    proved(Proof, Wanted, Mask),
    wanted(Want, Mask).

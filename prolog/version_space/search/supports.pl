:- module(vs_supports,
          [ new_supports/2,             % +Chains, -Supports
            numbered_chain/3,           % +Supports, +Number, -Chain
            greedy_support/2,           % +Supports, -Support
            any_support/2,              % +Supports, -Support
            support/5,                  % +Supports, +Start, +Length, +Longer, -Support
            near/4,                     % +Supports, +Chosen, +Allowed, -Near
            near_rows/3                 % +Supports, +Rows, -Near
          ]).
:- use_module('../budget', [check_time/0]).
:- use_module(depths, [chain_inside/3]).
:- use_module(hypergraph, [bit/2]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [member/2, nth0/3, reverse/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- set_prolog_flag(optimise, true).

/** <module> Sets of chains whose tightest bounds exclude every negative

Such a set is a *support*: a hitting set, minimal or not, as a bitset of chains.
The search is supports(Chains, All, Digits, Excluders). All are the negatives. Digits
count, in binary from the top, the chains that leave each negative covered. Excluders
has the other chains of each negative, from when they are first wanted.
*/

%!  new_supports(+Chains, -Supports) is det.

new_supports(Chains, supports(Chains, All, Digits, Excluders)) :-
    compound_name_arguments(Chains, _, List),
    memberchk(chain(_, end(_, _, Column, _), _, _, _, _), List),
    compound_name_arity(Column, _, Count),
    All is (1 << Count) - 1,
    compound_name_arity(Excluders, excluders, Count),
    maplist(arg(4), List, Bitsets),
    foldl(add, Bitsets, [], Rising),
    reverse(Rising, Digits).

add(Carry, Digits0, Digits) :-
    (   Carry =:= 0
    ->  Digits = Digits0
    ;   Digits0 = [Digit0|Higher0]
    ->  Digit is Digit0 xor Carry,
        Next is Digit0 /\ Carry,
        Digits = [Digit|Higher],
        add(Next, Higher0, Higher)
    ;   Digits = [Carry]
    ).

%!  numbered_chain(+Supports, +Number, -Chain) is det.

numbered_chain(supports(Chains, _, _, _), Number, Chain) :-
    At is Number + 1,
    arg(At, Chains, Chain).

% A state is state(Chosen, Covered, Allowed).
start(supports(Chains, All, _, _), From, state(0, All, Allowed)) :-
    compound_name_arity(Chains, _, Count),
    Allowed is (1 << Count) - (1 << From).

take(Supports, Number, state(Chosen0, Covered0, Allowed0), state(Chosen, Covered, Allowed)) :-
    numbered_chain(Supports, Number, chain(_, _, _, Own, Rivals, _)),
    Chosen is Chosen0 \/ (1 << Number),
    Covered is Covered0 /\ Own,
    Allowed is Allowed0 /\ \Rivals.

%!  greedy_support(+Supports, -Support) is nondet.
%
%   Support is short, and grown from each chain in turn, the strongest first. None of
%   it can go, or give way to a parent. The first comes however late it is.

greedy_support(Supports, Support) :-
    start(Supports, 0, State),
    findall(Left-Number, leaves(Supports, State, Number, Left), Pairs),
    keysort(Pairs, Strongest),
    member(_-Start, Strongest),
    greedy(Supports, Start, State, Numbers),
    foldl(loosen(Supports, State), Numbers, Numbers-0, _-Found),
    ( Support = Found ; check_time, fail ).

leaves(Supports, state(_, Covered, Allowed), Number, Left) :-
    bit(Allowed, Number),
    numbered_chain(Supports, Number, chain(_, _, _, Own, _, _)),
    Left is popcount(Covered /\ Own).

greedy(Supports, Number, State0, [Number|Numbers]) :-
    take(Supports, Number, State0, State),
    (   arg(2, State, 0)
    ->  Numbers = []
    ;   aggregate_all(min(Left, Next), leaves(Supports, State, Next, Left), min(_, Best)),
        greedy(Supports, Best, State, Numbers)
    ).

loosen(Supports, Empty, Number, [_|Later]-Kept0, Later-Kept) :-
    findall(Other, bit(Kept0, Other), Others, Later),
    foldl(take(Supports), Others, Empty, state(_, Covered, _)),
    (   Covered =:= 0
    ->  Kept = Kept0
    ;   loosest(Supports, Covered, Number, Loosest),
        Kept is Kept0 \/ (1 << Loosest)
    ).

loosest(Supports, Covered, Number, Loosest) :-
    (   numbered_chain(Supports, Number, chain(_, _, _, _, _, Parents)),
        member(Parent, Parents),
        numbered_chain(Supports, Parent, chain(_, _, _, Own, _, _)),
        Covered /\ Own =:= 0
    ->  loosest(Supports, Covered, Parent, Loosest)
    ;   Loosest = Number
    ).

%!  any_support(+Supports, -Support) is nondet.
%
%   Support is each that may have a box. Greedy ones come first, being quick to find.

any_support(Supports, Support) :-
    findall(Greedy, limit(8, greedy_support(Supports, Greedy)), Found),
    sort(Found, First),
    (   member(Support, First)
    ;   start(Supports, 0, State),
        descend(State, Supports, Support),
        \+ memberchk(Support, First)
    ).

descend(state(Chosen, 0, _), _, Chosen).
descend(state(Chosen, Covered, Allowed), Supports, Support) :-
    useful(Supports, Chosen, Allowed, Useful),
    ( Covered =:= 0 -> Steps = Useful ; steps(Supports, Covered, Useful, Steps) ),
    branch(Supports, Steps, state(Chosen, Covered, Useful), State),
    descend(State, Supports, Support).

%!  support(+Supports, +Start, +Length, +Longer, -Support) is nondet.
%
%   The same, of Length chains, of which Start is the first.
%   The term Longer becomes longer(true) if one is left out for being too long.

support(Supports, Start, Length, Longer, Support) :-
    start(Supports, Start, State0),
    take(Supports, Start, State0, State),
    Room is Length - 1,
    grow(Room, State, Supports, Longer, Support).

grow(0, state(Chosen, Covered, Allowed), _, Longer, Support) :-
    !,
    ( Allowed =:= 0 -> true ; nb_setarg(1, Longer, true) ),
    Covered =:= 0,
    Support = Chosen.
grow(Room, state(Chosen, Covered, Allowed0), Supports, Longer, Support) :-
    (   Covered =:= 0
    ->  useful(Supports, Chosen, Allowed0, Steps),
        Allowed = Steps
    ;   Allowed = Allowed0,
        (   Room =:= 1
        ->  ( Allowed =:= 0 -> true ; nb_setarg(1, Longer, true) ),
            closing(Covered, Supports, Allowed, Steps)
        ;   steps(Supports, Covered, Allowed, Steps)
        )
    ),
    branch(Supports, Steps, state(Chosen, Covered, Allowed), State),
    Less is Room - 1,
    grow(Less, State, Supports, Longer, Support).

% Takes each of Steps in turn. Those still to come are not allowed, so none is found twice,
% and in the first turn the step is sure to be needed.
branch(Supports, Steps, state(Chosen, Covered, Allowed), State) :-
    bit(Steps, Number),
    Rest is Allowed xor (Steps >> Number << Number),
    take(Supports, Number, state(Chosen, Covered, Rest), State).

steps(Supports, Covered, Allowed, Steps) :-
    check_time,
    arg(3, Supports, Digits),
    hardest(Digits, Covered, Negative),
    excluders(Supports, Negative, Excluders),
    Steps is Excluders /\ Allowed.

% Negative is one of those that the fewest chains exclude.
hardest([], Covered, Negative) :-
    Negative is lsb(Covered).
hardest([Digit|Digits], Covered, Negative) :-
    Some is Covered /\ Digit,
    ( Some =:= 0 -> hardest(Digits, Covered, Negative) ; hardest(Digits, Some, Negative) ).

% Steps has every chain of Steps0 that excludes all of Covered, and at least one does.
closing(Covered, Supports, Steps0, Steps) :-
    (   Covered =:= 0
    ->  Steps = Steps0
    ;   Negative is lsb(Covered),
        excluders(Supports, Negative, Excluders),
        Steps1 is Steps0 /\ Excluders,
        Steps1 =\= 0,
        Number is lsb(Steps1),
        numbered_chain(Supports, Number, chain(_, _, _, Own, _, _)),
        Left is Covered /\ Own,
        closing(Left, Supports, Steps1, Steps)
    ).

excluders(supports(Chains, _, _, Known), Negative, Excluders) :-
    At is Negative + 1,
    arg(At, Known, Stored),
    (   nonvar(Stored)
    ->  Excluders = Stored
    ;   compound_name_arity(Chains, _, Count),
        excluders(Count, Chains, Negative, 0, Excluders),
        nb_setarg(At, Known, Excluders)
    ).

excluders(0, _, _, Excluders, Excluders) :-
    !.
excluders(At, Chains, Negative, Higher, Excluders) :-
    arg(At, Chains, chain(_, _, _, Covered, _, _)),
    Bits is 2*Higher + 1 - getbit(Covered, Negative),
    Previous is At - 1,
    excluders(Previous, Chains, Negative, Bits, Excluders).

% Each chain of a box needs a witness that is near.
useful(Supports, Chosen, Allowed, Useful) :-
    near(Supports, Chosen, Allowed, Near),
    Either is Chosen \/ Allowed,
    aggregate_all(sum(1 << Number),
                  ( bit(Either, Number),
                    numbered_chain(Supports, Number, chain(_, _, _, Covered, _, _)),
                    Near /\ Covered =\= Near
                  ),
                  Able),
    Able /\ Chosen =:= Chosen,
    Useful is Able xor Chosen.

%!  near(+Supports, +Chosen, +Allowed, -Near) is semidet.
%
%   Near are the negatives that may be witnesses in a box of the Chosen chains and some
%   of those Allowed. A chain must exclude what no other can, and so all that lie further out.
%   Fails if they cannot exclude every negative.

near(Supports, Chosen, Allowed, Near) :-
    check_time,
    maplist(chain_list(Supports), [Chosen, Allowed], [Own, Others]),
    arg(2, Supports, All),
    foldl(tally, Others, All-All, Tally),
    foldl(tally, Own, Tally, 0-AtMostOne),
    foldl(inside(AtMostOne), Own, All, Near).

%!  near_rows(+Supports, +Rows, -Near) is semidet.
%
%   Near are those of the negatives' Rows that are near with every chain chosen, and
%   so imply the rest. Fails unless they are fewer than half.

near_rows(Supports, Rows, Near) :-
    start(Supports, 0, state(_, All, Every)),
    near(Supports, Every, 0, Bitset),
    2*popcount(Bitset) < popcount(All),
    findall(Row, ( nth0(Negative, Rows, Row), getbit(Bitset, Negative) =:= 1 ), Near).

chain_list(Supports, Bitset, Chains) :-
    findall(Number, bit(Bitset, Number), Numbers),
    maplist(numbered_chain(Supports), Numbers, Chains).

% The negatives that no chain excludes, and those that at most one does.
tally(chain(_, _, _, Covered, _, _), None0-AtMostOne0, None-AtMostOne) :-
    None is None0 /\ Covered,
    AtMostOne is None0 \/ (AtMostOne0 /\ Covered).

inside(AtMostOne, Chain, Near0, Near) :-
    arg(4, Chain, Covered),
    Alone is AtMostOne xor (AtMostOne /\ Covered),
    chain_inside(Chain, Alone, Inside),
    Near is Near0 /\ Inside.

:- module(vs_count,
          [ count/2,                    % +Problem, -Count
            counter/2,                  % +Problem, -Counter
            weighted_count/3            % +Counter, +Weighting, -Count
          ]).
:- use_module(hypergraph, [edges/3]).
:- autoload(library(apply), [maplist/3, foldl/4]).
:- autoload(library(lists), [member/2]).
:- set_prolog_flag(optimise, true).

/** <module> The exact size

Problems and menus are as in search.pl.
*/

%!  count(+Problem, -Count) is det.
%
%   Count is the sum, over the consistent choices, of the product of their
%   entries' weights.

count(Problem, Count) :-
    Problem = problem(Menus, _),
    maplist(arg(3), Menus, Weighting),
    counter(Problem, Counter),
    weighted_count(Counter, Weighting, Count).

%!  counter(+Problem, -Counter) is det.
%
%   Counter is Problem made ready for any number of calls of weighted_count/3.

counter(Problem, Problem).

%!  weighted_count(+Counter, +Weighting, -Count) is det.
%
%   As count/2, with Weighting (a list of weights for each menu) in place of
%   the problem's own weights.

weighted_count(problem(Menus, Negatives), Weighting, Count) :-
    levels(Menus, Weighting, 0, Levels, _),
    Open is (1 << Negatives) - 1,
    trie_new(Memo),
    ways(Levels, Open, Memo, Count).

levels([], [], _, [], 0).
levels([menu(Es, _, _)|Menus], [Ws|Weighting], I, [level(I, Es, Ws, Reach)|Levels], Reach) :-
    J is I + 1,
    levels(Menus, Weighting, J, Levels, Later),
    foldl(or, Es, Later, Reach).

or(A, B, C) :- C is A \/ B.

ways([], Open, _, Count) :-
    Count is 1 - sign(Open).
ways([level(I, Es, Ws, Reach)|Levels], Open, Memo, Count) :-
    (   Open /\ Reach =\= Open
    ->  Count = 0
    ;   trie_lookup(Memo, I-Open, Count)
    ->  true
    ;   sum(Es, Ws, Levels, Open, Memo, 0, Count),
        trie_insert(Memo, I-Open, Count)
    ).

sum([], [], _, _, _, Count, Count).
sum([E|Es], [W|Ws], Levels, Open, Memo, Count0, Count) :-
    Left is Open /\ \E,
    ways(Levels, Left, Memo, Ways),
    Count1 is Count0 + W*Ways,
    sum(Es, Ws, Levels, Open, Memo, Count1, Count).

:- module(vs_index,
          [ hypothesis_index/2,         % +Hypotheses, -Index
            indexed/5                   % +Side, +Language, +Index, +Hypothesis, -Member
          ]).
:- use_module(lattice, [top/2, below/3]).
:- autoload(library(apply), [maplist/3, maplist/4]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).

/** <module> Finding the members of a boundary above or below a hypothesis

Languages and hypotheses are as in lattice.pl.
*/

%!  hypothesis_index(+Hypotheses, -Index) is det.
%
%   Index holds Hypotheses as a tree of their common beginnings, so that
%   indexed/5 need not compare a hypothesis with each.

hypothesis_index(Hypotheses, index(Bottom, Tree)) :-
    sort(Hypotheses, Sorted),
    (   Sorted = [bottom|Vectors]
    ->  Bottom = [bottom]
    ;   Bottom = [],
        Vectors = Sorted
    ),
    tree(Vectors, Tree).

tree([Vector], only(Vector)) :-
    !.
tree(Vectors, fork(Branches)) :-
    maplist(head_tail, Vectors, Pairs),
    group_pairs_by_key(Pairs, Groups),
    maplist(subtree, Groups, Branches).

head_tail([Head|Tail], Head-Tail).

subtree(Constraint-Vectors, Constraint-Tree) :-
    tree(Vectors, Tree).

%!  indexed(+Side, +Language, +Index, +Hypothesis, -Member) is nondet.
%
%   Member is in Index, and equal to Hypothesis or on that Side of it: `above`
%   (more general) or `below`.

indexed(Side, _, index([bottom], _), Hypothesis, bottom) :-
    once((Side == below ; Hypothesis == bottom)).
indexed(above, Language, index(_, Tree), bottom, Member) :-
    top(Language, Top),
    in_tree(Tree, below, Language, Top, Member).
indexed(Side, Language, index(_, Tree), Hypothesis, Member) :-
    Hypothesis \== bottom,
    in_tree(Tree, Side, Language, Hypothesis, Member).

in_tree(only(Member), Side, Language, Hypothesis, Member) :-
    maplist(on_side(Side), Language, Hypothesis, Member).
in_tree(fork(Branches), Side, [Attribute|Language], [Own|Hypothesis], [Other|Member]) :-
    member(Other-Tree, Branches),
    on_side(Side, Attribute, Own, Other),
    in_tree(Tree, Side, Language, Hypothesis, Member).

on_side(above, Attribute, Own, Other) :-
    below(Attribute, Own, Other).
on_side(below, Attribute, Own, Other) :-
    below(Attribute, Other, Own).

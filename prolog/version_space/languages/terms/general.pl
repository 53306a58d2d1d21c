:- module(vs_term_general,
          [ general_pattern/3           % +Lower, +Negatives, -General
          ]).
:- use_module('../../budget', [check_time/0]).
:- use_module('../../search/general', [general_search/5, general_bundle/4]).
:- use_module('../../search/hypergraph', [bit/2]).
:- use_module(positions).
:- use_module(subsumption, [impose/2, step_up/2]).
:- autoload(library(apply), [foldl/4, maplist/3]).
:- autoload(library(lists), [member/2]).
:- autoload(library(pairs), [group_pairs_by_key/2]).
:- set_prolog_flag(optimise, true).

/** <module> The general boundary among terms, one member at a time

A member of G is made of a least set of the conditions of S that excludes every
negative, and search/general.pl finds those sets. But conditions imply each other, so
several sets may make one term, or one below G. Each is therefore raised until it is in G.
*/

%!  general_pattern(+Lower, +Negatives, -General) is nondet.
%
%   General is each most general term that subsumes Lower and none of Negatives, not [].

general_pattern(Lower, Negatives, General) :-
    position_tree(reached, Lower, Negatives, Tree),
    arg(4, Tree, All),
    conditions(Tree, Pairs, []),
    sort(1, @=<, Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(group_menu(All), Groups, Menus),
    general_search(Menus, All, Alone, Slots, Search),
    compound_name_arguments(Table, conditions, Slots),
    trie_new(Seen),
    (   member(Conditions, Alone),
        impose_one(Conditions, Term)
    ;   general_bundle(Search, inf, Stem, Tips),
        impose_slots(Stem, Table, Term),
        bit(Tips, Tip),
        impose_slots(1 << Tip, Table, Term)
    ),
    raised(Term, Tree, Seen, General).

% Each comes after the negatives that meet it. One that excludes no more than the paths to it
% do is never needed.
conditions(node(Number, Term, Path, Reach, Match, alike(Own, Classes), Children), Pairs0, Pairs) :-
    (   nonvar(Term),
        Match =\= Reach
    ->  Pairs0 = [Match-symbol(Path, Term)|Pairs1]
    ;   Pairs0 = Pairs1
    ),
    (   arg(Own, Classes, class([Number-_|_], _))
    ->  equalities(Own, Own, Classes, Pairs1, Pairs2)
    ;   Pairs1 = Pairs2
    ),
    foldl(conditions, Children, Pairs2, Pairs).

equalities(Own, Previous, Classes, Pairs0, Pairs) :-
    Other is Previous + 1,
    (   arg(Other, Classes, class(There, Theirs))
    ->  arg(Own, Classes, class(Here, Ours)),
        arg(Own, Ours, Reach),
        arg(Other, Theirs, Also),
        arg(Other, Ours, Equal),
        (   Equal =\= Reach /\ Also
        ->  Pairs0 = [Equal-between(Here, There)|Pairs1]
        ;   Pairs0 = Pairs1
        ),
        equalities(Own, Other, Classes, Pairs1, Pairs)
    ;   Pairs0 = Pairs
    ).

% Conditions that exclude the same negatives are one to the search.
group_menu(All, Meeting-Conditions,
           [entry(top, [], 0, 1), entry(any(Conditions), [0], Excluded, 1)]) :-
    Excluded is All xor Meeting.

impose_one(any(Conditions), Term) :-
    member(Condition, Conditions),
    (   Condition = between(Here, There)
    ->  member(_-Path, Here),
        member(_-Other, There),
        impose(equal(Path, Other), Term)
    ;   impose(Condition, Term)
    ).

impose_slots(Slots, Table, Term) :-
    (   Slots =:= 0
    ->  true
    ;   Place is lsb(Slots) + 1,
        arg(Place, Table, Conditions),
        impose_one(Conditions, Term),
        Rest is Slots /\ (Slots - 1),
        impose_slots(Rest, Table, Term)
    ).

% Fails on meeting a term for the second time, as what it leads to has been given.
raised(Term, Tree, Seen, General) :-
    check_time,
    variant_sha1(Term, Key),
    trie_insert(Seen, Key),
    (   step_up(Term, Above),
        covered(Tree, Above, Negatives),
        Negatives =:= 0
    ->  raised(Above, Tree, Seen, General)
    ;   General = Term
    ).

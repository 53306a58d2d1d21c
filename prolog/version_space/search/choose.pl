:- module(vs_choose,
          [ choose/3                    % +Levels, +Negatives, -Choice
          ]).
:- use_module('../budget', [check_time/0]).
:- use_module('../tables', [numbered/3]).
:- autoload(library(apply), [foldl/5, maplist/3]).
:- autoload(library(lists), [member/2, reverse/2]).
:- set_prolog_flag(optimise, true).

/** <module> One option from each level, so that every negative is excluded

A *level* is level(Offer, Covers, Strongest), of which the first two are closures
with their modules. call(Offer, Option) gives each option, and call(Covers, Option,
Negative) is true unless the option excludes the negative. Strongest lists options
that between them exclude all that any does.
*/

%!  choose(+Levels, +Negatives, -Choice) is nondet.
%
%   Choice is a list of options that leaves none of Negatives covered. The
%   first level changes slowest.

choose(Levels, Negatives, Choice) :-
    numbered(Levels, 1, Numbered),
    reverse(Numbered, Backwards),
    foldl(last_chance(Backwards), Negatives, Open, 1, _),
    trie_new(Dead),
    choose(Numbered, Open, Dead, Found),
    Choice = Found.

% Depth is that of the last level that can exclude Negative.
last_chance(Backwards, Negative, open(Number, Depth, Negative), Number, Next) :-
    member(level(_, Covers, Strongest)-Depth, Backwards),
    member(Option, Strongest),
    \+ call(Covers, Option, Negative),
    !,
    Next is Number + 1.

% Dead has the sets of open negatives that have led nowhere from some level.
choose([], _, _, []).
choose([level(Offer, Covers, _)-Depth|Levels], Open0, Dead, [Option|Choice]) :-
    maplist(arg(1), Open0, Numbers),
    \+ trie_lookup(Dead, Depth-Numbers, _),
    (   call(Offer, Option),
        still_open(Open0, Depth, Covers, Option, Open),
        choose(Levels, Open, Dead, Choice)
    *-> true
    ;   check_time,
        trie_property(Dead, node_count(Count)),
        Count < 2_000_000,              % or a hopeless search would fill the memory
        trie_insert(Dead, Depth-Numbers, true),
        fail
    ).

still_open([], _, _, _, []).
still_open([Open|Opens0], Depth, Covers, Option, Opens) :-
    Open = open(_, Last, Negative),
    (   call(Covers, Option, Negative)
    ->  Last > Depth,
        Opens = [Open|Rest]
    ;   Opens = Rest
    ),
    still_open(Opens0, Depth, Covers, Option, Rest).

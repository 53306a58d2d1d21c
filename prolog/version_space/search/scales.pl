:- module(vs_scales,
          [ problem_scales/2,           % +Problem, -Scales
            problem_size/2,             % +Problem, -Size
            problem_votes/3,            % +Problem, +Values, -Votes
            values_weights/4,           % +Problem, +Pans, +Column, -Weightings
            scale_count/3               % +Scale, +Weightings, -Count
          ]).
:- use_module('../attribute', [columns/3, kind/2, vector_row/2]).
:- use_module('../budget', [check_time/0]).
:- use_module(count, [counter/3, weighted_count/3]).
:- use_module(menus, [problem_menus/3, value_place/4, values_places/4]).
:- use_module(parts, [problem_parts/2, part_menu/4]).
:- use_module(problem).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3, maplist/4]).
:- autoload(library(lists), [append/2, member/2, sum_list/2]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

/** <module> The size and votes, as weighted counts

To a count, the entries of a menu that exclude the same negatives are one *class*.
Class 0 excludes none. A *weighting* of an attribute has a list for each of its
menus: how many constraints of each class count. For the size, all do; for votes,
those that cover the instance.

A *scale* is scale(Counter, Attributes), for a part. Attributes has Place-Pans,
with a *pan* for each menu: pan(Whole, Table). Whole is its list for the size. Table
has node(Class-Weight, Parents, Tally) for each entry, where Tally lists
Class-Weight for it and all above it. Tallies share their tails.
*/

%!  problem_scales(+Problem, -Scales) is det.

problem_scales(Problem, Scales) :-
    remembered(Problem, scales, scales, Scales).

scales(Problem, Scales) :-
    problem_parts(Problem, Parts),
    maplist(scale(Problem), Parts, Scales).

scale(Problem, part(_, Reach, Offers), scale(Counter, Attributes)) :-
    maplist(pan(Problem), Offers, Columns, Pans),
    counter(Columns, Reach, Counter),
    group_pairs_by_key(Pans, Attributes).

pan(Problem, Offer, Columns, Place-pan(Whole, Table)) :-
    Offer = offer(Place, _, Excludes),
    part_menu(Problem, Offer, _, menu(_, Entries)),
    maplist(class_weight, Entries, Own),
    pairs_keys_values(Pairs, Excludes, Own),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_keys_values(Groups, [_|Columns], Classes),
    foldl(class, Classes, Whole, 0, _),
    length(Entries, Size),
    functor(Table, entries, Size),
    foldl(node(Table), Entries, Own, 1, _).

class_weight(entry(_, _, Weight), _-Weight).

class(Members, Total, Class, Next) :-
    foldl(join_class(Class), Members, 0, Total),
    Next is Class + 1.

join_class(Class, Class-Weight, Total0, Total) :-
    Total is Total0 + Weight.

node(Table, entry(_, Parents, _), Class-Weight, Place, Next) :-
    tally(Parents, Table, Above),
    (   Above = [Class-Same|Rest]
    ->  Sum is Weight + Same,
        Tally = [Class-Sum|Rest]
    ;   Tally = [Class-Weight|Above]
    ),
    arg(Place, Table, node(Class-Weight, Parents, Tally)),
    Next is Place + 1.

% tally(+Place, +Table, -Tally), for a place as in menus.pl.
tally(Entry, Table, Tally), integer(Entry) =>
    entry(Table, Entry, node(_, _, Tally)).
tally([Entry], Table, Tally) =>
    tally(Entry, Table, Tally).
tally(but(Entry, Count), Table, Tally) =>
    entry(Table, Entry, node(Class-_, _, Above)),
    Less is -Count,
    Tally = [Class-Less|Above].
tally(Entries, Table, Tally) =>
    sort(0, @>, Entries, Falling),
    climb(Falling, Table, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Class-Sum, ( member(Class-Weights, Groups), sum_list(Weights, Sum) ), Tally).

% Entries come after their parents, so the last of a set is above none of the rest.
climb([], _, []).
climb([Entry|Entries], Table, Pairs) :-
    entry(Table, Entry, node(Own, Parents, Tally)),
    (   Entries == []
    ->  Pairs = Tally
    ;   Pairs = [Own|Rest],
        append([Parents, Entries], All),
        sort(0, @>, All, Falling),
        climb(Falling, Table, Rest)
    ).

entry(Table, Entry, Node) :-
    Place is Entry + 1,
    arg(Place, Table, Node).

%!  values_weights(+Problem, +Pans, +Column, -Weightings) is det.
%
%   Weightings count the constraints that must cover each value of Column. Pans
%   is Place-Pans, as in a scale.

values_weights(Problem, Place-Pans, Column, Weightings) :-
    problem_attribute(Problem, Place, Attribute, _),
    problem_menus(Problem, Table, _),
    arg(Place, Table, Menus),
    values_places(Attribute, Menus, Column, Columns),
    columns(Column, Columns, Vectors),
    pairs_keys_values(Pairs, Vectors, Weightings),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(weigh(Pans), Groups).

weigh(Pans, Places-Weightings) :-
    check_time,
    maplist(weights, Pans, Places, Weighting),
    maplist(=(Weighting), Weightings).

weights(pan(Whole, Table), Place, Weights) :-
    tally(Place, Table, Tally),
    keysort(Tally, Sorted),
    dense(Whole, 0, Sorted, 0, Weights).

dense([], _, _, _, []).
dense([Whole|Classes], Class, Tally0, Sum0, Weights) :-
    (   Tally0 = [Class-Weight|Tally]
    ->  Sum is Sum0 + Weight,
        dense([Whole|Classes], Class, Tally, Sum, Weights)
    ;   Weights = [Sum0|Rest],
        Next is Class + 1,
        dense(Classes, Next, Tally0, 0, Rest)
    ).

%!  scale_count(+Scale, +Weightings, -Count) is det.
%
%   Count is the weight of a part's consistent choices, with a weighting for each attribute.

scale_count(scale(Counter, _), Weightings, Count) :-
    append(Weightings, Weights),
    weighted_count(Counter, Weights, Count).

%!  problem_size(+Problem, -Size) is det.
%
%   Size counts the hypotheses; with real bounds, those that the examples' numbers tell apart.

problem_size(Problem, Size) :-
    remembered(Problem, size, size, Size).

% A choice that stands for no constraint excludes every negative, and so is in Count.
size(Problem, Size) :-
    problem_scales(Problem, Scales),
    foldl(times_size, Scales, 1, Count),
    findall(Total-Empty,
            ( member(scale(_, Attributes), Scales),
              member(Place-Pans, Attributes),
              foldl(times_whole, Pans, 1, Total),
              ( problem_attribute(Problem, Place, A, []), kind(A, property(empty(Empty))) -> true
              ; Empty = 0
              )
            ),
            Pairs),
    foldl(times_both, Pairs, 1-1, All-Proper),
    ( has_positive(Problem) -> Bottom = 0 ; Bottom = 1 ),
    Size is Count - (All - Proper) + Bottom.

times_size(Scale, Product0, Product) :-
    Scale = scale(_, Attributes),
    findall(Wholes, ( member(_-Pans, Attributes), maplist(arg(1), Pans, Wholes) ), Weightings),
    scale_count(Scale, Weightings, Count),
    Product is Product0 * Count.

times_whole(pan(Whole, _), Product0, Product) :-
    sum_list(Whole, Total),
    Product is Product0 * Total.

times_both(Total-Empty, All0-Proper0, All-Proper) :-
    All is All0 * Total,
    Proper is Proper0 * (Total - Empty).

%!  problem_votes(+Problem, +Values, -Votes) is det.
%
%   Votes counts the hypotheses that must cover Values.

problem_votes(Problem, Values, Votes) :-
    problem_scales(Problem, Scales),
    vector_row(Values, Row),
    foldl(times_votes(Problem, Row), Scales, 1, Votes).

times_votes(Problem, Row, Scale, Product0, Product) :-
    (   Product0 =:= 0
    ->  Product = 0
    ;   Scale = scale(_, Attributes),
        maplist(row_weighting(Problem, Row), Attributes, Weightings),
        scale_count(Scale, Weightings, Count),
        Product is Product0 * Count
    ).

row_weighting(Problem, Row, Place-Pans, Weighting) :-
    arg(Place, Row, Value),
    (   ( Value == any() ; Value == (?) )
    ->  findall(0, member(_, Pans), Places)
    ;   problem_attribute(Problem, Place, Attribute, _),
        problem_menus(Problem, Table, _),
        arg(Place, Table, Menus),
        maplist(value_place(Attribute, Value), Menus, Places)
    ),
    maplist(weights, Pans, Places, Weighting).

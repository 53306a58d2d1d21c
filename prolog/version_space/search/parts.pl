:- module(vs_parts,
          [ problem_parts/2,            % +Problem, -Parts
            part_menu/4,                % +Problem, +Offer, -Attribute, -Menu
            part_problem/3,             % +Problem, -Places, -Part
            member_vector/2,            % +Problem, -Vector
            menu_excludes/4,            % +All, +Menu, +Column, -Excludes
            must_fit/2                  % +Menus, +Count
          ]).
:- use_module('../attribute', [columns/3]).
:- use_module('../budget', [check_time/0]).
:- use_module('../space', [complain/3]).
:- use_module('../tables', [places_bitset/2]).
:- use_module(choose, [choose/3]).
:- use_module(hypergraph, [bit/2, bitwise_or/3]).
:- use_module(menus).
:- use_module(problem).
:- autoload(library(apply), [foldl/4, maplist/2, maplist/3, maplist/5, partition/4]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3, reverse/2]).
:- autoload(library(pairs),
            [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> Independent parts, as bitsets of negatives

Attributes that share no negative do not affect one another: their counts
multiply, and their boundaries combine in every way.

A *part* is part(Shift, Reach, Offers). Reach is the bitset of its negatives,
shifted down by Shift. An *offer* is offer(Place, Number, Excludes), for menu
Number of the attribute at Place. Excludes has, for each entry, the bitset of the
negatives that it excludes.
*/

%!  problem_parts(+Problem, -Parts) is det.
%
%   Negatives that nothing excludes make a part with no offers.

problem_parts(Problem, Parts) :-
    remembered(Problem, parts, parts, Parts).

parts(Problem, Parts) :-
    problem_menus(Problem, Table, Negatives),
    findall(Place-Number, ( arg(Place, Table, Own), nth1(Number, Own, _) ), Keys),
    compound_name_arguments(Table, _, Lists),
    append(Lists, Menus),
    pairs_keys(Negatives, Vectors0),
    merged(Vectors0, Vectors),
    length(Vectors, Count),
    must_fit(Menus, Count),
    All is (1 << Count) - 1,
    columns(Menus, Vectors, Columns),
    maplist(offer(All), Keys, Menus, Columns, Pairs),
    group_pairs_by_key(Pairs, Attributes),
    foldl(join, Attributes, 0-[], Reached-Groups),
    (   Reached =:= All
    ->  maplist(part, Groups, Unordered),
        sort(3, @<, Unordered, Parts)
    ;   Parts = [part(0, 1, [])]
    ).

% A lone menu must exclude every negative by itself, so they are as good as one.
merged(Vectors, [[Places]]) :-
    Vectors = [[_], _|_],
    !,
    findall(Place, ( member([Own], Vectors), one_of(Own, Place) ), Places).
merged(Vectors, Vectors).

one_of(Places, Place) :-
    ( integer(Places) -> Place = Places ; member(Place, Places) ).

%!  must_fit(+Menus, +Count) is det.
%
%   @error resource_error(pairs) if their bitsets of Count negatives would take over 2^31 bits.

must_fit(Menus, Count) :-
    foldl(add_entries, Menus, 0, Entries),
    (   Entries * Count =< 1 << 31
    ->  true
    ;   complain(resource_error(pairs),
                 "~D possible constraints against ~D distinct negatives is past the limit of ~D \c
                  pairs; add positives, or leave out columns", [Entries, Count, 2147483648])
    ).

add_entries(menu(_, Entries), Count0, Count) :-
    length(Entries, Own),
    Count is Count0 + Own.

offer(All, Place-Number, Menu, Column, Place-offer(Place, Number, Excludes)) :-
    menu_excludes(All, Menu, Column, Excludes).

%!  menu_excludes(+All, +Menu, +Column, -Excludes) is det.
%
%   Column has the place in Menu of each of the bitset of All negatives. Each
%   negative's bit is passed up from there to the top.

menu_excludes(All, menu(_, Entries), Column, Excludes) :-
    check_time,
    bits(Column, 0, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    length(Entries, Size),
    functor(Covers, covers, Size),
    maplist(mark_group(Covers), Groups),
    reverse(Entries, Upwards),
    pass_up(Upwards, Size, Covers, All, [], Excludes).

% The top covers every negative anyway.
bits([], _, []).
bits([Place|Places], Bit, Pairs0) :-
    (   Place == 0
    ->  Pairs0 = Pairs
    ;   integer(Place)
    ->  Pairs0 = [Place-Bit|Pairs]
    ;   findall(Entry-Bit, member(Entry, Place), Pairs0, Pairs)
    ),
    Next is Bit + 1,
    bits(Places, Next, Pairs).

mark_group(Covers, Entry-Bits) :-
    places_bitset(Bits, Bitset),
    mark(Covers, Bitset, Entry).

mark(Covers, Bitset, Entry) :-
    Place is Entry + 1,
    arg(Place, Covers, Old),
    ( var(Old) -> Old = Bitset ; New is Old \/ Bitset, setarg(Place, Covers, New) ).

pass_up([_], _, _, _, Excludes, [0|Excludes]) :-
    !.
pass_up([entry(_, Parents, _)|Entries], Place, Covers, All, Excludes0, Excludes) :-
    arg(Place, Covers, Covered),
    (   var(Covered)
    ->  Excluded = All
    ;   Excluded is All xor Covered,
        ( Parents == [0] -> true ; maplist(mark(Covers, Covered), Parents) )
    ),
    Previous is Place - 1,
    pass_up(Entries, Previous, Covers, All, [Excluded|Excludes0], Excludes).

% A group is Reach-Offers, and Reached is all that the groups reach.
join(_-Offers, Reached0-Groups0, Reached-[Group|Apart]) :-
    foldl(offer_reach, Offers, 0, Reach),
    (   Reach /\ Reached0 =:= 0
    ->  Group-Apart = (Reach-Offers)-Groups0
    ;   partition(meets(Reach), Groups0, Linked, Apart),
        foldl(unite, Linked, Reach-Offers, Group)
    ),
    Reached is Reached0 \/ Reach.

offer_reach(offer(_, _, Excludes), Reach0, Reach) :-
    foldl(bitwise_or, Excludes, Reach0, Reach).

meets(Reach, Other-_) :-
    Reach /\ Other =\= 0.

unite(Reach1-Offers1, Reach2-Offers2, Reach-Offers) :-
    Reach is Reach1 \/ Reach2,
    append(Offers2, Offers1, Offers).

part(Whole-Offers0, part(Shift, Reach, Offers)) :-
    ( Whole =:= 0 -> Shift = 0 ; Shift is lsb(Whole) ),
    Reach is Whole >> Shift,
    msort(Offers0, Sorted),
    ( Shift =:= 0 -> Offers = Sorted ; maplist(shifted(Shift), Sorted, Offers) ).

shifted(Shift, offer(Place, Number, Excludes0), offer(Place, Number, Excludes)) :-
    findall(Bits, ( member(Whole, Excludes0), Bits is Whole >> Shift ), Excludes).

%!  part_menu(+Problem, +Offer, -Attribute, -Menu) is det.

part_menu(Problem, offer(Place, Number, _), Attribute, Menu) :-
    problem_attribute(Problem, Place, Attribute, _),
    problem_menus(Problem, Table, _),
    arg(Place, Table, Menus),
    nth1(Number, Menus, Menu).

%!  part_problem(+Problem, -Places, -Part) is nondet.
%
%   Part is the problem that one part, with the attributes at Places, poses by itself.

part_problem(Problem, Places, Part) :-
    problem_parts(Problem, Parts),
    problem_menus(Problem, _, Negatives),
    pairs_values(Negatives, Rows),
    compound_name_arguments(Table, rows, Rows),
    member(part(Shift, Reach, Offers), Parts),
    maplist(arg(1), Offers, Repeating),
    sort(Repeating, Places),
    (   Parts = [_]
    ->  Own = Rows
    ;   findall(Row, ( bit(Reach, Bit), At is Shift + Bit + 1, arg(At, Table, Row) ), Own)
    ),
    projected(Problem, Places, Own, Part).

%!  member_vector(+Problem, -Vector) is nondet.
%
%   Vector is each hypothesis that fits, other than none(). They must be finitely many.

member_vector(Problem, Vector) :-
    problem_parts(Problem, Parts),
    maplist(part_levels(Problem), Parts, Searches),
    \+ ( member(Levels-Bits, Searches), \+ choose(Levels, Bits, _) ),
    maplist(choice, Searches, Choices),
    append(Choices, Choice),
    pairs_keys(Choice, Labels),
    labels_vector(Problem, each, Labels, Vector).

choice(Levels-Bits, Choice) :-
    choose(Levels, Bits, Choice).

part_levels(Problem, part(_, Reach, Offers), Levels-Bits) :-
    findall(Bit, bit(Reach, Bit), Bits),
    maplist(offer_level(Problem), Offers, Levels).

offer_level(Problem, Offer, level(vs_parts:one_of(Options), vs_parts:leaves, Options)) :-
    part_menu(Problem, Offer, _, menu(_, Entries)),
    Offer = offer(Place, _, Excludes),
    findall(Place-Label, member(entry(Label, _, _), Entries), Labels),
    pairs_keys_values(Options, Labels, Excludes).

:- public leaves/2.

leaves(_-Excluded, Bit) :-
    Excluded >> Bit /\ 1 =:= 0.

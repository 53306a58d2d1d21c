:- module(test_lanes, []).
:- use_module(library(plunit)).
:- use_module(library(version_space)).
:- use_module(library(version_space/search/general)).
:- use_module(library(version_space/search/general_lanes)).
:- use_module(library(version_space/search/hypergraph), [bit/2]).
:- use_module(library(version_space/search/lanes)).
:- use_module(oracle, [for_seeds/2, same/2, answers/3, chance/1]).

/** <module> G on many states at once, against brute force and against the plain search */

random_bitset(Width, Share, Bitset) :-
    aggregate_all(sum(1 << (N - 1)), ( between(1, Width, N), chance(Share) ), Bitset).

squeezes :-
    random_member(Width, [1, 2, 63, 64, 65, 300]),
    random_member(Share, [0.05, 0.5, 0.95]),
    random_bitset(Width, Share, Some),
    Lanes is Some \/ 1 << (Width - 1),
    random_bitset(Width, 0.5, Slice),
    findall(Lane, bit(Lanes, Lane), Kept),
    aggregate_all(sum(getbit(Slice, Lane) << New), nth0(New, Kept, Lane), Expected),
    squeezed(Lanes, [[Slice]], All, [[Found]]),
    All =:= (1 << popcount(Lanes)) - 1,
    Found =:= Expected.

bundled(crosswise(Stems, Tips), Member) :-
    !,
    nth0(Tip, Tips, Lanes),
    bit(Lanes, Lane),
    aggregate_all(sum(getbit(Slice, Lane) << Slot), nth0(Slot, Stems, Slice), Stem),
    Member is Stem \/ 1 << Tip.
bundled(Bundles, Member) :-
    member(Stem-Tips, Bundles),
    bit(Tips, Tip),
    Member is Stem \/ 1 << Tip.

% Entries have one parent or two, and exclude all that their parents do.
random_menu(Name, Size, Negatives, Share, Entries) :-
    numlist(1, Size, Numbers),
    foldl(add_entry(Name, Negatives, Share), Numbers, [entry(Name-0, [], 0, 1)], Entries).

add_entry(Name, Negatives, Share, Number, Entries0, Entries) :-
    findall(Parent, ( between(1, 2, _), Parent is random(Number) ), Some),
    sort(Some, Parents),
    random_bitset(Negatives, Share, Own),
    foldl({Entries0}/[P, B0, B]>>( nth0(P, Entries0, entry(_, _, Above, _)), B is B0 \/ Above ),
          Parents, Own, Excluded),
    append(Entries0, [entry(Name-Number, Parents, Excluded, 1)], Entries).

excludes(All, Choice) :-
    foldl([entry(_, _, Own, _), B0, B]>>( B is B0 \/ Own ), Choice, 0, All).

most_general(Menus, All, Names) :-
    maplist(member, Choice, Menus),
    excludes(All, Choice),
    \+ ( nth0(I, Choice, entry(_, Parents, _, _), Others),
         nth0(I, Menus, Menu),
         member(Parent, Parents),
         nth0(Parent, Menu, Above),
         excludes(All, [Above|Others])
       ),
    findall(Name, member(entry(Name, [_|_], _, _), Choice), Names).

% Wherever the plain search stops, lanes give exactly the rest.
takes_over(Count, Size, Negatives, Share) :-
    findall(Menu, ( between(1, Count, N), random_menu(N, Size, Negatives, Share, Menu) ), Menus),
    All is (1 << Negatives) - 1,
    answers(Names, most_general(Menus, All, Names), Expected),
    general_search(Menus, All, Alone, Slots, State),
    findall(Stem-Tips, general_bundle(State, inf, Stem, Tips), Plain),
    length(Slots, Width),
    forall(( append(First, _, Plain), last(First, Last-_), ( First = [_] -> true ; chance(0.1) ) ),
           ( general_forks(State, Last, Forks),
             answers(Names,
                     (   member(Name, Alone),
                         Names = [Name]
                     ;   (   Some = First
                         ;   Some = crosswise(Stems, Ends),
                             lanes_bundles(State, Width, Forks, Stems, Ends)
                         ),
                         bundled(Some, Member),
                         answers(Name, ( bit(Member, Slot), nth0(Slot, Slots, Name) ), Names)
                     ),
                     Found),
             same(Found, Expected)
           )).

in_bulk(Kind) :-
    findall(x:Kind, between(1, 8, _), Attributes),
    findall(-Row, ( between(1, 25, _), findall(V, ( member(_, Attributes), V is random(5) ), Row) ),
            Negatives),
    examples_space(Attributes, [+[2, 2, 2, 2, 2, 2, 2, 2]|Negatives], Space),
    aggregate_all(count, space_general(Space, _), Expected),
    Expected > 1000,
    answers(Member, ( space_bundles(Space, [factor(_, Some)]), bundled(Some, Member) ), Members),
    is_set(Members),
    length(Members, Expected).

% Each negative differs from the positive at two neighbouring places.
path_space(Width, Space) :-
    findall(1, between(1, Width, _), Positive),
    findall(-Row, ( append(Left, [1, 1|Right], Positive), append(Left, [0, 0|Right], Row) ),
            Others),
    examples_space([+Positive|Others], Space).

:- begin_tests(lanes).

test(squeezing) :-
    for_seeds(40, squeezes).

test(short_edges) :-
    for_seeds(12, takes_over(9, 1, 12, 0.35)).

test(long_edges) :-
    for_seeds(3, takes_over(12, 1, 90, 0.75)).

test(nested_menus) :-
    for_seeds(12, takes_over(4, 4, 9, 0.25)).

test(in_bulk, forall(member(Kind, [between(0, 4), sets]))) :-
    for_seeds(1, in_bulk(Kind)).

:- if(current_prolog_flag(gmp_version, _)).
% The minimal vertex covers of a path are counted by Padovan's numbers.
test(more_than_one_block, Found == Expected) :-
    numlist(4, 46, Widths),
    foldl([_, [A, B, C], [B, C, D]]>>( D is A + B ), Widths, [1, 2, 2], [_, _, Expected]),
    path_space(46, Space),
    aggregate_all(sum(popcount(Tips)),
                  ( space_bundles(Space, [factor(_, Some)]),
                    ( Some = crosswise(_, Slices) -> member(Tips, Slices) ; member(_-Tips, Some) )
                  ),
                  Found).

test(a_search_that_is_cut_leaves_no_circuit_and_no_thread, After == Before) :-
    path_space(50, Space),
    aggregate_all(count, thread_property(_, detached(false)), Before),
    once(call_nth(space_bundles(Space, _), 8)),
    \+ vs_circuit:wired(_, _, _, _),
    aggregate_all(count, thread_property(_, detached(false)), After).

test(always_in_one_order, First == Second) :-
    path_space(40, Space),
    findall(Factors, space_bundles(Space, Factors), First),
    findall(Factors, space_bundles(Space, Factors), Second).
:- endif.

:- end_tests(lanes).

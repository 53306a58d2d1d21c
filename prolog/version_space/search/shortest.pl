:- module(vs_shortest,
          [ shortest_vectors/4          % +Problem, +Count, +End, -Listing
          ]).
:- use_module('../budget', [check_time/0, until/4]).
:- use_module(boundary, [part_search/3, search_member/4, conditions_vector/3]).
:- use_module(general, [general_split/3]).
:- use_module(hypergraph, [bit/2]).
:- use_module(parts, [problem_parts/2]).
:- autoload(library(apply), [exclude/3, foldl/4, maplist/3]).
:- autoload(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- autoload(library(lists), [append/2, append/3, member/2, nth1/3]).
:- autoload(library(pairs), [pairs_values/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- set_prolog_flag(optimise, true).

/** <module> The shortest members of G, without listing all of it

A member is Length-Conditions, with the conditions in order, so that members
sort in the order that breaks ties.
*/

%!  shortest_vectors(+Problem, +Count, +End, -Listing) is det.
%
%   Listing is listing(Vectors, Complete, Optimal), as for space_shortest/4. End is a
%   time, or `inf`.

shortest_vectors(Problem, Count, End, listing(Vectors, Complete, Optimal)) :-
    Late = late(false),
    Wanted is Count + 1,
    problem_parts(Problem, Parts),
    exclude(subsumes_term(part(_, 0, _)), Parts, Needed),
    maplist(part_members(Problem, Wanted, End, Late), Needed, Lists),
    shortest_unions(Lists, Wanted, Members),
    first(Count, Members, Shown),
    maplist(conditions_vector(Problem), Shown, Vectors),
    ( Late == late(false) -> Optimal = true ; Optimal = false ),
    ( Shown == Members -> Complete = Optimal ; Complete = false ).

% Up to this many members, it is quicker to list and sort them than to search in order.
few(2000).

part_members(Problem, Wanted, End, Late, Part, Members) :-
    part_search(Problem, Part, Search),
    Search = search(Alone, _, State, _),
    findall(1-[Condition], limit(Wanted, member(Condition, Alone)), Singles),
    few(Few),
    Many is max(Few, Wanted) + 1,
    % However late it is, each part gets a moment: without one of its members there is none.
    findall(M, limit(Many, until(End, 0.1, sorted_member(Search, State, inf, M), Late)), Some),
    (   length(Some, Many)
    ->  findall(M, limit(Wanted, until(End, 0, by_length(Search, Singles, M), Late)), First)
    ;   First = []
    ),
    append([Singles, First, Some], Found),
    sort(Found, Sorted),
    first(Wanted, Sorted, Members).

sorted_member(Search, State, Longest, Length-Conditions) :-
    search_member(Search, State, Longest, Unsorted),
    sort(Unsorted, Conditions),
    length(Conditions, Length).

by_length(_, Singles, Member) :-
    member(Member, Singles).
by_length(Search, _, Length-Conditions) :-
    Search = search(_, Table, State, _),
    findall(Condition-Slot, ( arg(Place, Table, Condition), Slot is Place - 1 ), Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Slots),
    compound_name_arity(Table, _, Most),
    between(2, Most, Length),
    in_order(Search, Slots, State, Length, Length-Conditions).

% Where there are too many to sort, they are split by their next condition.
in_order(Search, Slots, State0, Room, Member) :-
    check_time,
    few(Few),
    ( Room =:= 1 -> Many = infinite ; Many = Few ),
    findall(Found, limit(Many, sorted_member(Search, State0, Room, Found)), Some),
    (   length(Some, Count),
        Count == Many
    ->  general_split(Slots, State0, State),
        Less is Room - 1,
        in_order(Search, Slots, State, Less, Member)
    ;   sort(Some, Sorted),
        member(Member, Sorted)
    ).

% Unions take a member from each list. As a bitset with the first condition highest,
% a union is a sum, and the order of members is that of Length-(-Bitset).
shortest_unions([Members], _, Unions) :-
    !,
    pairs_values(Members, Unions).
shortest_unions(Lists, Wanted, Unions) :-
    findall(C, ( member(Members, Lists), member(_-Cs, Members), member(C, Cs) ), Used),
    sort(0, @>, Used, Falling),
    findall(Condition-Place, nth1(Place, Falling, Condition), Pairs),
    list_to_assoc(Pairs, Places),
    foldl(add_part(Places, Wanted), Lists, [0-0], Sums),
    compound_name_arguments(Table, conditions, Falling),
    findall(Union,
            ( member(_-Sum, Sums),
              Bitset is -Sum,
              findall(C, ( bit(Bitset, Place), arg(Place, Table, C) ), Union)
            ),
            Unions).

% A pair comes after the I*J pairs up to it, so few pairs can matter.
add_part(Places, Wanted, Members, Sums0, Sums) :-
    findall(Length-Sum,
            ( nth1(I, Members, Own-Conditions),
              foldl(subtract_bit(Places), Conditions, 0, Bits),
              Reach is Wanted // I,
              limit(Reach, member(Length0-Sum0, Sums0)),
              Length is Length0 + Own,
              Sum is Sum0 + Bits
            ),
            All),
    msort(All, Sorted),
    first(Wanted, Sorted, Sums).

subtract_bit(Places, Condition, Sum0, Sum) :-
    get_assoc(Condition, Places, Place),
    Sum is Sum0 - (1 << Place).

first(Count, List, Prefix) :-
    length(List, Length),
    Kept is min(Count, Length),
    length(Prefix, Kept),
    append(Prefix, _, List).

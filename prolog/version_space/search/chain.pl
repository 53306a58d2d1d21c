:- module(vs_chain,
          [ chain/2,                    % +Cells, -Entries
            chain_places/4,             % +Menu, :Spare, +Values, -Places
            enclosing/3,                % +Bounds, +Bitsets, -Unions
            nearest/4                   % +Positives, +Negatives, :IsNegative, -End
          ]).
:- autoload(library(apply), [foldl/5, include/3, maplist/3, maplist/4]).
:- autoload(library(lists), [last/2, reverse/2]).
:- autoload(library(pairs), [pairs_keys_values/3]).
:- set_prolog_flag(optimise, true).

:- meta_predicate chain_places(+, 3, +, -), nearest(+, +, 1, -).

/** <module> One end of an interval: a menu in which each entry is below the last

Such a menu is menu(Inwards, Entries), where Inwards is 1 for a lower end and
-1 for an upper one.
*/

%!  chain(+Cells, -Entries) is det.
%
%   Cells are Label-Weight, from the top down.

chain([Label-Weight|Cells], [entry(Label, [], Weight)|Entries]) :-
    foldl(link, Cells, Entries, 0, _).

link(Label-Weight, entry(Label, [Parent], Weight), Parent, Place) :-
    Place is Parent + 1.

%!  chain_places(+Menu, :Spare, +Values, -Places) is det.
%
%   call(Spare, Label, Value, Count) gives how many of an entry's bounds are
%   too tight for Value, or less than 0 if the next entry's are not all so.

chain_places(menu(1, Entries), Spare, Values, Places) :-
    !,
    walk(Values, Entries, 0, Spare, Places).
chain_places(menu(-1, Entries), Spare, Values, Places) :-
    reverse(Values, Falling),
    walk(Falling, Entries, 0, Spare, Backwards),
    reverse(Backwards, Places).

walk([], _, _, _, []).
walk([Value|Values], [entry(Label, Parents, Weight)|Entries], Entry, Spare, Places) :-
    call(Spare, Label, Value, Count),
    (   Count < 0,
        Entries \== []
    ->  Next is Entry + 1,
        walk([Value|Values], Entries, Next, Spare, Places)
    ;   ( Count > 0 -> Places = [but(Entry, Count)|Rest] ; Places = [Entry|Rest] ),
        walk(Values, [entry(Label, Parents, Weight)|Entries], Entry, Spare, Rest)
    ).

%!  enclosing(+Bounds, +Bitsets, -Unions) is det.
%
%   As above_each/3 of attribute.pl. An interval's Bounds are two keys, Lower-Upper,
%   of which the outer sorts first.

enclosing(Bounds, Bitsets, Unions) :-
    pairs_keys_values(Bounds, Lowers, Uppers),
    maplist(further_out(Bitsets), [Lowers, Uppers], [Below, Above]),
    maplist(both, Below, Above, Unions).

further_out(Bitsets, Keys, Unions) :-
    pairs_keys_values(Items, Bitsets, Unions),
    pairs_keys_values(Pairs, Keys, Items),
    keysort(Pairs, Sorted),
    running_unions(Sorted, 0).

% In WebAssembly, ==/2 may tell equal integers apart.
running_unions([], _).
running_unions([Key-(Bitset-Own)|Pairs], Union0) :-
    Union is Union0 \/ Bitset,
    ( Pairs = [Next-(_-Shared)|_], compare(=, Key, Next) -> Own = Shared ; Own = Union ),
    running_unions(Pairs, Union).

both(Bitset, Other, Both) :-
    Both is Bitset /\ Other.

%!  nearest(+Positives, +Negatives, :IsNegative, -End) is multi.
%
%   End is end(Outwards, Inner, Outer), for the lower end and then the upper.
%   Inner is the extreme of Positives. Outer is the nearest of Negatives beyond
%   it that meets IsNegative, as all further ones then do, or `none`.

nearest(Positives, Negatives, IsNegative, end(Outwards, Inner, Outer)) :-
    (   Positives = [Inner|_],
        Outwards = -1,
        include(>(Inner), Negatives, Rising),
        reverse(Rising, Beyond)
    ;   last(Positives, Inner),
        Outwards = 1,
        include(<(Inner), Negatives, Beyond)
    ),
    compound_name_arguments(Table, values, Beyond),
    length([_|Beyond], After),
    bisect(0, After, Table, IsNegative, Place),
    ( arg(Place, Table, Value) -> Outer = Value ; Outer = none ).

bisect(Low, High, Table, Test, Place) :-
    (   High - Low =:= 1
    ->  Place = High
    ;   Middle is (Low + High) // 2,
        arg(Middle, Table, Value),
        (   call(Test, Value)
        ->  bisect(Low, Middle, Table, Test, Place)
        ;   bisect(Middle, High, Table, Test, Place)
        )
    ).

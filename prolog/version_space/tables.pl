:- module(vs_tables,
          [ numbered/3,                 % +Items, +First, -Pairs
            at/3                        % +Table, +Place, -Item
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Lists and terms as tables */

%!  numbered(+Items, +First, -Pairs) is det.
%
%   Pairs are Item-Number, counting from First.

numbered([], _, []).
numbered([Item|Items], Number, [Item-Number|Pairs]) :-
    Next is Number + 1,
    numbered(Items, Next, Pairs).

%!  at(+Table, +Place, -Item) is semidet.
%
%   As arg/3, in the order that suits maplist/3.

at(Table, Place, Item) :-
    arg(Place, Table, Item).

:- module(vs_conflict,
          [ space_conflict/2            % +Space, -Conflict
          ]).
:- use_module(menus, [rows_summary/3, summary_collapsed/1]).
:- use_module(space, [must_be_space/1]).
:- autoload(library(apply), [foldl/6, maplist/3]).
:- autoload(library(lists), [append/3]).

/** <module> Why a space has collapsed

QuickXplain (Junker, 2004): a conflict of K rows among N takes about K log N
tests for a collapse.
*/

%!  space_conflict(+Space, -Conflict) is semidet.
%
%   Conflict is a list of Number-Example: examples that cannot all hold, none
%   of them spare. The last is the one at which Space collapsed. Fails if it
%   has not.
%
%   ```
%   ?- examples_space([+[a, b], +[a, c], +[a, d], -[a, e]], _Space),
%      space_conflict(_Space, Conflict).
%   Conflict = [1- +[a, b], 2- +[a, c], 4- -[a, e]].
%   ```

space_conflict(Space, Conflict) :-
    must_be_space(Space),
    Space = space(given(_, Examples), language(_, Attributes), Rows, Summary),
    summary_collapsed(Summary),
    foldl(item, Examples, Rows, Items, 1, _),
    needed(Items, [], Attributes, Needed),
    maplist(arg(1), Needed, Conflict).

item(Example, Row, item(Number-Example, Row), Number, Next) :-
    Next is Number + 1.

% Needed is a minimal part of Items that collapses beside Kept, as all of them do.
needed(_, Kept, Attributes, []) :-
    maplist(arg(2), Kept, Rows),
    rows_summary(Attributes, Rows, Summary),
    summary_collapsed(Summary),
    !.
needed([Item], _, _, [Item]) :-
    !.
needed(Items, Kept, Attributes, Needed) :-
    length(Items, Count),
    Half is Count // 2,
    length(Early, Half),
    append(Early, Late, Items),
    append(Early, Kept, Kept1),
    needed(Late, Kept1, Attributes, NeededLate),
    append(NeededLate, Kept, Kept2),
    needed(Early, Kept2, Attributes, NeededEarly),
    append(NeededEarly, NeededLate, Needed).

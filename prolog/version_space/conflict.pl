:- module(vs_conflict,
          [ space_conflict/2            % +Space, -Conflict
          ]).
:- use_module(menus, [rows_summary/3, summary_collapsed/1]).
:- use_module(space, [must_be_space/1, summary_narrowest/3]).
:- use_module(taxonomy, [ancestry/4]).
:- autoload(reals, [grid_span/2]).
:- autoload(library(apply), [include/3, maplist/5]).
:- autoload(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- autoload(library(lists), [append/3, last/2, member/2, nth1/3]).
:- autoload(library(ordsets), [ord_del_element/3, ord_union/3]).
:- autoload(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> Why a space has collapsed

Few rows matter, so only a *core* of them is summarised: an ordered set of
Number-Row. A hypothesis that fits the core is tried on all the rows, and the
first that it gets wrong joins the core. Once the core collapses, QuickXplain
(Junker, 2004) drops its spare rows.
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
    Table =.. [rows|Rows],
    length(Rows, Count),
    findall(Known, ( nth1(Place, Attributes, _:Domain), nodes(Domain, Place, Rows, Known) ), Nodes),
    conflict(search(Attributes, Nodes, Table), [], 1, Count, [], Needed),
    Written =.. [examples|Examples],
    findall(Number-Example, ( member(Number-_, Needed), arg(Number, Written, Example) ), Conflict).

% Known is the ordered set of the values at Place, if they are a taxonomy's.
nodes(Domain, Place, Rows, Known) :-
    findall(Node,
            ( Domain = nodes(_, _),
              member(Row, Rows),
              arg(1, Row, Values),
              nth1(Place, Values, Node)
            ),
            Column),
    sort(Column, Distinct),
    ord_del_element(Distinct, ?, Known).

% The rows before Safe hold together. Best, unless it is [], is a conflict
% that ends just after row End; an earlier one is looked for.
conflict(_, _, Safe, End, Best, Best) :-
    Safe > End,
    !.
conflict(Search, Core, Safe, End, Best, Conflict) :-
    Search = search(Attributes, _, Table),
    (   fitting(Search, Core, Tests)
    ->  (   between(1, End, Number),
            arg(Number, Table, Row),
            \+ fits(Row, Tests)
        ->  ahead(Table, Number, End, Ahead),
            ord_union(Core, [Number-Row|Ahead], Larger),
            Safer is max(Safe, Number),
            conflict(Search, Larger, Safer, End, Best, Conflict)
        ;   Conflict = Best
        )
    ;   needed(Core, [], Attributes, Needed),
        last(Needed, Last-Row),
        include(@>(Last-Row), Core, Earlier),
        Before is Last - 1,
        conflict(Search, Earlier, Safe, Before, Needed, Conflict)
    ).

% In sorted data every positive widens S. Taking a later one too makes the search a bisection.
ahead(Table, Number, End, Ahead) :-
    Start is min(2*Number, (Number + End) // 2 + 1),
    (   between(Start, End, Later),
        arg(Later, Table, +Values)
    ->  Ahead = [Later-(+Values)]
    ;   Ahead = []
    ).

% Tests, one for each attribute, stand for a member of the S of Core.
fitting(search(Attributes, Nodes, _), Core, Tests) :-
    pairs_values(Core, Rows),
    (   memberchk(+_, Rows)
    ->  rows_summary(Attributes, Rows, Summary),
        once(summary_narrowest(Attributes, Summary, Patterns)),
        maplist(test, Attributes, Nodes, Patterns, Tests)
    ;   Tests = none
    ).

test(_:Domain, Known, Pattern, Test) :-
    (   top(Domain, Pattern)
    ->  Test = any
    ;   Domain = flat(_)
    ->  Test = equal(Pattern)
    ;   Domain = nodes(Relation, _)
    ->  ancestry(nodes(Relation, Pattern), Known, Codes, _),
        pairs_keys_values(Pairs, Known, Codes),
        ord_list_to_assoc(Pairs, Places),
        Test = under(Places)
    ;   Test = Pattern
    ).

top(flat(_), any()).
top(nodes(_, Top), Top).
top(between(Low, High), between(Low, High)).
top(reals(Grid), Span) :-
    grid_span(Grid, Span).

fits(+Values, Tests) :-
    covers(Tests, Values, may).
fits(-Values, Tests) :-
    \+ covers(Tests, Values, must).

covers([], [], _).
covers([Test|Tests], [Value|Values], Certainty) :-
    (   Test == any
    ->  true
    ;   Value == (?)
    ->  Certainty == may
    ;   passes(Test, Value)
    ),
    covers(Tests, Values, Certainty).

passes(equal(Value), Value).
passes(between(From, To), Value) :-
    From =< Value,
    Value =< To.
passes(under(Places), Node) :-
    \+ get_assoc(Node, Places, outside).

% Needed is a minimal part of Items that collapses beside Kept, as all of them do.
needed(_, Kept, Attributes, []) :-
    pairs_values(Kept, Rows),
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

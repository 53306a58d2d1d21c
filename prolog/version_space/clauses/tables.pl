:- module(vs_clause_tables,
          [ path_table/4,               % +Search, +World, +Path, -Table
            known_table/3,              % +World, +Node, -Table
            column/6,                   % +Search, +Aim, +World, +Path, +Test, -Bits
            covered/3                   % +Table, +Bits, -Mask
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../tables', [joined/2]).
:- use_module(laws, [fan_out/4]).
:- use_module(patterns, [bitsets/3]).
:- use_module(search).
:- use_module(skeletons, [test_counts/5]).
:- use_module(world).

:- set_prolog_flag(optimise, true).

/** <module> A skeleton's solutions, as bits

A table has a bit for each solution for each example. The bits are in *blocks*
as wide as the world, so a block is a mask. A test is a *column* of such bits,
adding it to a body is one AND, and the examples covered are the OR of the
blocks. A child's blocks repeat its parent's, once for each further solution of
its step, so it inherits a column by one multiplication.

    table(Alive, Negative, Folds, Blocks, Size, Columns)

Alive has the bits that are solutions, and Negative those of negatives. Blocks
has Offset-Rows, and each of Rows is Row-Mask. Size is size(Bits, Rows, Repeat, Bytes).

A skeleton with too many solutions is `unlisted`. Its bodies go to proofs.pl.
*/

%!  known_table(+World, +Node, -Table) is semidet.

known_table(world(Number, _, _, _, _), node(_, _, _, _, _, _, Number-Table), Table).

%!  path_table(+Search, +World, +Path, -Table) is det.

path_table(Search, World, [Node|Above], Table) :-
    (   known_table(World, Node, Table)
    ->  true
    ;   make_room(Search, World),
        (   new_table(Above, Search, World, Node, Table0)
        ->  true
        ;   Table0 = unlisted
        ),
        arg(1, World, Number),
        nb_setarg(7, Node, Number-Table0),
        arg(7, Node, _-Table)
    ).

% When memory is short, drop the tables of other worlds, and count what is left.
make_room(Search, world(Number, _, _, _, _)) :-
    get_dict(used, Search, Used),
    (   \+ room(Search, tables, 0),
        Used = used(_, Now, Swept-Then),
        ( Swept \== Number ; Now > Then + 30_000_000 )
    ->  get_dict(trees, Search, trees(Shortest, Minimal, Every)),
        foldl(sweep(Number), [Shortest, Minimal, Every], 0, Bytes),
        nb_setarg(2, Used, Bytes),
        nb_setarg(3, Used, Number-Bytes)
    ;   true
    ).

sweep(Number, Node, Bytes0, Bytes) :-
    (   Node = node(_, _, _, _, _, Children, Held)
    ->  (   Held = Number-Table
        ->  ( Table = table(_, _, _, _, size(_, _, _, Own), _) -> true ; Own = 0 )
        ;   Own = 0,
            nb_setarg(7, Node, none)
        ),
        Bytes1 is Bytes0 + Own,
        ( Children == none -> Bytes = Bytes1 ; foldl(sweep(Number), Children, Bytes1, Bytes) )
    ;   Bytes = Bytes0
    ).

new_table([], Search, World, _, Table) :-
    World = world(_, Width, _, Positives, Negatives),
    All is Positives \/ Negatives,
    blank_row(Search, Row),
    Table = table(All, Negatives, [], [0-[Row-All]], size(Width, 0, 1, 0), none).
new_table([Parent|Above], Search, World, Node, Table) :-
    room(Search, tables, 0),
    path_table(Search, World, [Parent|Above], table(_, _, _, Blocks0, size(Bits0, Rows0, _, _), _)),
    World = world(_, Width, _, _, Negatives),
    arg(1, Node, step(Literal, Known, p(_, l(Number, Arguments), Links, Used), _)),
    get_dict(table_rows, Search, Usual),
    Most is Usual * (128 + Width) // 128,
    (   Links == Used,
        bitsets(Arguments, _, Bound),
        fan_out(Search, Number, Bound, FanOut)
    ->  Rows0 * FanOut =< 2 * Most
    ;   true
    ),
    literal_code(Search, World, Literal, Known, Id),
    get_dict(code, Search, Code),
    Limit is Most + 1,
    findall(Found, limit(Limit, extended(Blocks0, Code, Id, World, Found)), Solutions),
    length(Solutions, Rows),
    Rows =< Most,
    Copies is 500_000 // Bits0,
    placed(Solutions, none, [], Bits0, Copies, Placed, 0, Last),
    Bits is (Last + 1) * Bits0,
    Repeat is ((1 << Bits) - 1) // ((1 << Bits0) - 1),
    Bytes is 500 + Bits + 200 * Rows,
    Size = size(Bits, Rows, Repeat, Bytes),
    room(Search, tables, Bytes),
    keysort(Placed, Sorted),
    group_pairs_by_key(Sorted, Blocks),
    unions(Blocks, Unions),
    joined(Unions, Alive),
    Negative is Alive /\ (Negatives * (((1 << Bits) - 1) // ((1 << Width) - 1))),
    Count is Bits // Width,
    folds(Count, Width, Folds),
    Table = table(Alive, Negative, Folds, Blocks, Size, none).

extended(Blocks, Code, Id, World, found(Offset, Place, Row, Mask)) :-
    member(Offset-Rows, Blocks),
    numbered(Rows, 0, Place, Row0-Within),
    Code:holds(Id, World, Row0, Within, Row, Holds),
    Mask is Within /\ Holds,
    Mask =\= 0.

numbered([Element|_], Place, Place, Element).
numbered([_|Elements], Place0, Place, Element) :-
    Place1 is Place0 + 1,
    numbered(Elements, Place1, Place, Element).

% A solution goes in the first copy of its parent's block where its examples have none yet.
placed([], _, _, _, _, [], Last, Last).
placed([found(Offset0, Place, Row, Mask)|Solutions], Parent, Taken0, Stride, Copies,
       [Offset-(Row-Mask)|Placed], Last0, Last) :-
    (   Parent = Offset0-Place
    ->  first_free(Taken0, Mask, 0, Copy, Taken),
        Copy < Copies,
        Offset is Offset0 + Copy * Stride,
        Last1 is max(Last0, Copy)
    ;   Taken = same(Mask, 1),
        Offset = Offset0,
        Last1 = Last0
    ),
    placed(Solutions, Offset0-Place, Taken, Stride, Copies, Placed, Last1, Last).

% Solutions most often hold for the same examples, and then need only be counted.
first_free(same(Same, Count), Mask, _, Copy, Taken) :-
    (   Mask =:= Same
    ->  Copy = Count,
        More is Count + 1,
        Taken = same(Same, More)
    ;   findall(Same, between(1, Count, _), Masks),
        first_free(Masks, Mask, 0, Copy, Taken)
    ).
first_free([], Mask, Copy, Copy, [Mask]).
first_free([Used0|Taken0], Mask, Copy0, Copy, [Used|Taken]) :-
    (   Used0 /\ Mask =:= 0
    ->  Used is Used0 \/ Mask,
        Copy = Copy0,
        Taken = Taken0
    ;   Used = Used0,
        Copy1 is Copy0 + 1,
        first_free(Taken0, Mask, Copy1, Copy, Taken)
    ).

unions([], []).
unions([Offset-Rows|Blocks], [Offset-Mask|Unions]) :-
    all_masks(Rows, 0, Mask),
    unions(Blocks, Unions).

all_masks([], Mask, Mask).
all_masks([_-Mask|Rows], Union0, Union) :-
    Union1 is Union0 \/ Mask,
    all_masks(Rows, Union1, Union).

folds(Count, Width, Folds) :-
    (   Count =< 1
    ->  Folds = []
    ;   Half is (Count + 1) >> 1,
        Shift is Half * Width,
        Low is (1 << Shift) - 1,
        Folds = [Shift-Low|Rest],
        folds(Half, Width, Rest)
    ).

%!  covered(+Table, +Bits, -Mask) is det.
%
%   Mask has the examples with a solution in Bits.

covered(table(_, _, Folds, _, _, _), Bits, Mask) :-
    fold(Folds, Bits, Mask).

fold([], Mask, Mask).
fold([Shift-Low|Folds], Bits0, Mask) :-
    Bits is (Bits0 >> Shift) \/ (Bits0 /\ Low),
    fold(Folds, Bits, Mask).

%!  column(+Search, +Aim, +World, +Path, +Test, -Bits) is det.
%
%   Bits has the solutions in the table of Path that pass Test, and perhaps
%   bits that are no solution.

column(Search, Aim, World, Path, Test, Bits) :-
    Path = [node(_, _, _, _, _, _, _-Table)|Above],
    Table = table(_, _, _, Blocks, Size, Columns),
    Size = size(Length, _, Repeat, _),
    Test = t(Index, Literal, _, _),
    (   Columns == none
    ->  test_counts(Search, Aim, Path, _, Count),
        functor(Blank, columns, Count),
        nb_setarg(6, Table, Blank),
        column(Search, Aim, World, Path, Test, Bits)
    ;   arg(Index, Columns, Known),
        nonvar(Known)
    ->  Bits = Known
    ;   test_counts(Search, Aim, Path, Inherited, _),
        (   Index =< Inherited
        ->  path_table(Search, World, Above, _),
            column(Search, Aim, World, Above, Test, Narrow),
            Bits is Narrow * Repeat
        ;   literal_code(Search, World, Literal, all, Id),
            get_dict(code, Search, Code),
            passing(Blocks, Code, Id, World, Masks),
            joined(Masks, Bits)
        ),
        More is 40 + Length // 8,
        (   room(Search, columns, More)
        ->  arg(4, Size, Before),
            Bytes is Before + More,
            nb_setarg(4, Size, Bytes),
            nb_setarg(Index, Columns, Bits)
        ;   true
        )
    ).

passing([], _, _, _, []).
passing([Offset-Rows|Blocks], Code, Id, World, [Offset-Mask|Masks]) :-
    pass(Rows, Code, Id, World, 0, Mask),
    passing(Blocks, Code, Id, World, Masks).

pass([], _, _, _, Mask, Mask).
pass([Row-Within|Rows], Code, Id, World, Mask0, Mask) :-
    (   Code:holds(Id, World, Row, Within, _, Holds)
    ->  Mask1 is Mask0 \/ (Within /\ Holds)
    ;   Mask1 = Mask0
    ),
    pass(Rows, Code, Id, World, Mask1, Mask).

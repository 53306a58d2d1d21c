:- module(vs_intervals,
          [ span_menus/5,               % +Low, +High, +Extremes, +Groups, -Lists
            span_covering/4,            % +From, +To, +Entry, -Count
            span_constraint/3           % +Label, +Which, ?Interval
          ]).
:- autoload(library(apply), [include/3]).
:- autoload(library(lists), [member/2, nth0/3, reverse/2, selectchk/3]).
:- set_prolog_flag(optimise, true).

/** <module> Menus for ranges of whole numbers

The examples' values cut a range into *cells*, within which all bounds exclude
the same negatives, so the cost does not depend on the length of the range.
Entries are as in menus.pl, with these labels:

  - from(A, B): the lower bounds A to B.
  - to(A, B): the upper bounds A to B.
  - both(From, To): the intervals with one bound from each of those labels.
*/

%!  span_menus(+Low, +High, +Extremes, +Groups, -Lists) is det.
%
%   Lists holds the entries of the menus for Low..High. Extremes is the least
%   and the greatest of the positives' values, or []. Groups pairs each of the
%   negatives' values, in order, with their bitset.
%
%   A positive keeps the two ends apart, so each is a menu. With none, the
%   ends could cross, and one menu has to list the pairs that do not.

span_menus(Low, High, Extremes, Groups0, Lists) :-
    (   selectchk((?)-Missing, Groups0, Groups)
    ->  true
    ;   Missing = 0,
        Groups = Groups0
    ),
    findall(Cut,
            ( ( member(Value, [Low, High|Extremes]) ; member(Value-_, Groups) ),
              ( Cut = Value ; Cut is Value + 1 )
            ),
            Cuts0),
    sort(Cuts0, Cuts),
    cells(Cuts, Groups, Cells),
    reverse(Cells, Backwards),
    (   Extremes = [Least, Greatest]
    ->  true
    ;   Least-Greatest = High-Low
    ),
    include(starts_by(Least), Cells, Froms),
    include(reaches(Greatest), Backwards, Tos),
    chain(Froms, from, 0, 0, Missing, Lower),
    chain(Tos, to, 0, 0, Missing, Upper),
    (   Extremes = [_, _]
    ->  Lists = [Lower, Upper]
    ;   findall(Entry, pair_entry(Lower, Upper, Entry), Entries),
        Lists = [Entries]
    ).

% A cell is cell(First, Last, Negatives).
cells([_], _, []) :-
    !.
cells([First, Next|Cuts], Groups0, [cell(First, Last, Negatives)|Cells]) :-
    Last is Next - 1,
    (   Groups0 = [First-Negatives|Groups]
    ->  true
    ;   Negatives = 0,
        Groups = Groups0
    ),
    cells([Next|Cuts], Groups, Cells).

% A bound excludes the negatives of the cells that it has passed and, unless it
% is the end of the range, those whose value is missing.
chain([], _, _, _, _, []).
chain([cell(First, Last, Negatives)|Cells], End, Place, Excluded, Missing,
      [entry(Label, Excluded, Parents, Weight)|Entries]) :-
    Label =.. [End, First, Last],
    findall(Parent, succ(Parent, Place), Parents),
    Weight is Last - First + 1,
    Next is Place + 1,
    Excluded1 is Excluded \/ Negatives \/ Missing,
    chain(Cells, End, Next, Excluded1, Missing, Entries).

starts_by(Value, cell(First, _, _)) :-
    First =< Value.

reaches(Value, cell(_, Last, _)) :-
    Last >= Value.

pair_entry(Lower, Upper, entry(both(From, To), Excluded, Parents, Weight)) :-
    length(Lower, Cells),
    nth0(I, Lower, entry(From, Excluded1, _, Weight1)),
    nth0(J, Upper, entry(To, Excluded2, _, Weight2)),
    I + J < Cells,
    Excluded is Excluded1 \/ Excluded2,
    (   I + J + 1 =:= Cells
    ->  Weight is Weight1 * (Weight1 + 1) // 2
    ;   Weight is Weight1 * Weight2
    ),
    findall(Parent,
            ( ( succ(I0, I), J0 = J ; succ(J0, J), I0 = I ),
              Parent is I0*Cells - I0*(I0 - 1)//2 + J0
            ),
            Parents).

%!  span_covering(+From, +To, +Entry, -Count) is det.
%
%   Count is the number of lower bounds of Entry that are at most From, times
%   the number of its upper bounds that are at least To.

span_covering(From, To, entry(Label, _, _, _), Count) :-
    bounds(Label, From, To, Count).

bounds(from(A, B), From, _, Count) :-
    Count is max(0, min(B, From) - A + 1).
bounds(to(A, B), _, To, Count) :-
    Count is max(0, B - max(A, To) + 1).
bounds(both(Lower, Upper), From, To, Count) :-
    bounds(Lower, From, To, Froms),
    bounds(Upper, From, To, Tos),
    Count is Froms * Tos.

%!  span_constraint(+Label, +Which, ?Interval) is nondet.
%
%   As label_constraint/3, for an Interval between(From, To). Only an entry
%   with none below it is asked for its narrowest.

span_constraint(from(A, B), Which, between(From, _)) :-
    (   Which == widest
    ->  From = A
    ;   between(A, B, From)
    ).
span_constraint(to(A, B), Which, between(_, To)) :-
    (   Which == widest
    ->  To = B
    ;   between(A, B, To)
    ).
span_constraint(both(Lower, to(A, B)), Which, between(From, To)) :-
    span_constraint(Lower, Which, between(From, _)),
    (   Which == narrowest
    ->  To = From
    ;   Least is max(A, From),
        span_constraint(to(Least, B), Which, between(_, To))
    ).

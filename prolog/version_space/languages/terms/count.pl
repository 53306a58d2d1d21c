:- module(vs_term_count,
          [ count_patterns/3            % +Lower, +Negatives, -Count
          ]).
:- use_module('../../budget', [check_time/0]).
:- use_module(positions, [position_tree/4]).
:- use_module(subsumption, [least_general/3]).
:- autoload(library(apply), [foldl/4, maplist/3, scanl/4]).
:- autoload(library(lists), [append/3, last/2, member/2, nth1/3]).
:- autoload(library(terms), [term_size/2]).
:- set_prolog_flag(optimise, true).

/** <module> Counting the terms between S and G, without listing them

A term above S is written from left to right. At each position it has the symbol
of S, a new variable, or an earlier variable that stands for the same subterm of S.
Beginnings that leave the same choices for the rest are counted together.

A *tally* lists beginning(Covered, Variables)-Count. Covered is the bitset of the
negatives that it has not excluded. Variables is a tally too, of what is known of each
variable: a list of Number-Bitset, with the later positions where it may be repeated,
and the negatives that would then still be covered.

In a long term with many repeats that is too much to know. If the negatives are few,
inclusion and exclusion removes them, and only the *stops* need be tallied: the
subterms that have a variable in their place. The variables are chosen at the end.
*/

%!  count_patterns(+Lower, +Negatives, -Count) is det.
%
%   Count terms subsume Lower and none of Negatives, if variants are one.
%
%   @error uncountable(_) if too many beginnings have to be told apart.

count_patterns(Lower, Negatives, Count) :-
    sort(Negatives, Distinct),
    length(Distinct, Length),
    term_size(Lower, Cells),
    catch((   Length =< 8,
              Cells > 50
          ->  by_exclusion(Lower, Distinct, Count)
          ;   by_writing(Lower, Distinct, Count)
          ),
          error(resource_error(_), _),
          too_many).

too_many :-
    throw(error(uncountable("too many terms fit, in too many ways"), _)).

by_writing(Lower, Negatives, Count) :-
    position_tree(all, Lower, Negatives, Tree),
    arg(4, Tree, All),
    written(Tree, [beginning(All, [])-1], Tally),
    foldl(consistent_count, Tally, 0, Count).

consistent_count(beginning(Covered, _)-Count, Sum0, Sum) :-
    ( Covered =:= 0 -> Sum is Sum0 + Count ; Sum = Sum0 ).

% Tally has the beginnings of Tally0, each continued in every way to the end of Node.
written(Node, Tally0, Tally) :-
    Node = node(Number, Term, _, _, Match, Alike, Children),
    last_number(Node, Last),
    repeats(Alike, Last, New),
    foldl(as_variable(Number-Last, New), Tally0, Continued, Symbols),
    (   var(Term)
    ->  Symbols = []
    ;   foldl(narrowed(Number, Match), Tally0, Begun, []),
        merged(Begun, Open),
        foldl(written, Children, Open, Symbols)
    ),
    merged(Continued, Tally),
    must_be_few(Tally).

must_be_few(Tally) :-
    length(Tally, Length),
    ( Length =< 200_000 -> true ; too_many ).

last_number(node(Number, _, _, _, _, _, Children), Last) :-
    ( last(Children, Child) -> last_number(Child, Last) ; Last = Number ).

repeats(alike(Own, Classes), Last, Repeats) :-
    arg(Own, Classes, class(_, Equal)),
    findall(Number-Bitset,
            (   arg(Other, Classes, class(Positions, _)),
                arg(Other, Equal, Bitset),
                member(Number-_, Positions),
                Number > Last
            ),
            Found),
    keysort(Found, Repeats).

as_variable(Number-Last, New, beginning(Covered, Variables)-Count, Tally0, Tally) :-
    check_time,
    continued(Last, Covered, [New-1|Variables], Count, Tally0, Tally1),
    foldl(repeated(Number-Last, Variables, Count), Variables, Tally1, Tally).

repeated(Number-Last, Variables, Count, Repeats-Alike, Tally0, Tally) :-
    (   Repeats = [Number-Covered|_]
    ->  Ways is Count * Alike,
        continued(Last, Covered, Variables, Ways, Tally0, Tally)
    ;   Tally0 = Tally
    ).

narrowed(Number, Match, beginning(Covered0, Variables)-Count, Tally0, Tally) :-
    Covered is Covered0 /\ Match,
    continued(Number, Covered, Variables, Count, Tally0, Tally).

% Forgets what cannot matter after position Last, so that more beginnings are alike.
continued(Last, Covered, Variables0, Count, [beginning(Covered, Variables)-Count|Tally], Tally) :-
    remembered(Variables0, Last, Covered, Variables1),
    merged(Variables1, Variables).

remembered([], _, _, []).
remembered([Repeats0-Count|Variables0], Last, Covered, Variables) :-
    later(Repeats0, Last, Covered, Repeats),
    ( Repeats == [] -> Variables = Rest ; Variables = [Repeats-Count|Rest] ),
    remembered(Variables0, Last, Covered, Rest).

later([], _, _, []).
later([Number-Bitset0|Repeats0], Last, Covered, Repeats) :-
    (   Number > Last
    ->  Bitset is Bitset0 /\ Covered,
        Repeats = [Number-Bitset|Rest]
    ;   Repeats = Rest
    ),
    later(Repeats0, Last, Covered, Rest).

% What is above a term and covers a negative is above their least general generalisation.
by_exclusion(Lower, Negatives, Count) :-
    foldl(exclusion, Negatives, [Lower-1], Signed),
    duplicate_term(bell([1], []), Bell),
    foldl(add_above(Bell), Signed, 0, Count).

exclusion(Negative, Signed0, Signed) :-
    findall(General-Opposite,
            (   member(Term-Sign, Signed0),
                least_general(Term, Negative, General),
                Opposite is -Sign
            ),
            Signed, Signed0).

add_above(Bell, Term-Sign, Count0, Count) :-
    position_tree(all, Term, [], Tree),
    stopped(Bell, Tree, [[]-Sign], [[]-Above]),
    Count is Count0 + Above.

% A stop is Final-Itself: the last position of its subterm, and 1 if that is a constant.
stopped(Bell, Node, Tally0, Tally) :-
    check_time,
    Node = node(_, Term, _, _, _, alike(_, classes(class(Positions, _))), Children),
    ( nth1(2001, Positions, _) -> too_many ; last(Positions, Final-_) ),
    ( nonvar(Term), Children == [] -> Itself = 1 ; Itself = 0 ),
    maplist(stop(Final-Itself), Tally0, Stopped),
    ( Children == [] -> Entered = [] ; foldl(stopped(Bell), Children, Tally0, Entered) ),
    append(Stopped, Entered, All),
    last_number(Node, Last),
    maplist(shared(Bell, Last), All, Shared),
    merged(Shared, Tally),
    must_be_few(Tally).

stop(Stop, Stops0-Count, Stops-Count) :-
    merged([Stop-1|Stops0], Stops).

% The stops at one subterm share variables in every way. A constant may also stay itself.
shared(Bell, Last, Stops0-Count0, Shared) :-
    (   Stops0 = [(Final-Itself)-Times|Stops],
        Final =< Last
    ->  Size is Times + Itself,
        partitions(Bell, Size, Ways),
        Count is Count0 * Ways,
        shared(Bell, Last, Stops-Count, Shared)
    ;   Shared = Stops0-Count0
    ).

% Bell has the last row so far of Bell's triangle, and the numbers of partitions up to it.
partitions(Bell, Size, Ways) :-
    Bell = bell(Above, Known),
    (   nth1(Size, Known, Ways)
    ->  true
    ;   last(Above, First),
        scanl(plus, Above, First, Row),
        append(Known, [First], More),
        setarg(1, Bell, Row),
        setarg(2, Bell, More),
        check_time,
        partitions(Bell, Size, Ways)
    ).

merged(Tally0, Tally) :-
    keysort(Tally0, Sorted),
    summed(Sorted, Tally).

summed([], []).
summed([Key-Count|Pairs], Tally) :-
    (   Pairs = [Next-More|Rest],
        Next == Key
    ->  Sum is Count + More,
        summed([Key-Sum|Rest], Tally)
    ;   Tally = [Key-Count|Later],
        summed(Pairs, Later)
    ).

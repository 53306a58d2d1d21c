:- module(vs_positions,
          [ position_tree/4,            % +Extent, +Term, +Negatives, -Tree
            covered/3                   % +Tree, +General, -Negatives
          ]).
:- use_module('../../budget', [check_time/0]).
:- use_module('../../space', [complain/3]).
:- use_module('../../tables', [places_bitset/2]).
:- use_module(subsumption, [same_symbol/2]).
:- autoload(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3]).
:- autoload(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_values/2]).
:- set_prolog_flag(optimise, true).

/** <module> The positions of S, with the negatives that agree with it at each

A *tree* is node(Number, Term, Path, Reach, Match, Alike, Children), numbered in
the order of writing. Term is the subterm of S there. Reach is the bitset of the
negatives that have the position, and Match of those that have Term's symbol in it.

The positions that hold Term fall into classes, within which every negative has the
same too. Alike is alike(Own, Classes), and Own is the node's place in Classes. Each is
class(Positions, Equal). Positions are Number-Path, and Equal has for each class the
negatives that hold the same there as here.

While the tree is made, a *column* lists Bit-Subterm for the negatives in Reach.
*/

%!  position_tree(+Extent, +Term, +Negatives, -Tree) is det.
%
%   Extent is `all`, or `reached` to leave out what is below a symbol that no negative has.
%
%   @error resource_error(equal_subterms) if there are over a million pairs of classes.

position_tree(Extent, Term, Negatives, Tree) :-
    sort(Negatives, Distinct),
    foldl(numbered, Distinct, Column, 0, _),
    bitset(Column, All),
    node(Extent, Term, [], All, Column, Tree, 1-Positions, _-[]),
    grouped(Positions, Subterms),
    maplist(grouped, Subterms, Groups),
    foldl(pair_count, Groups, 0, Pairs),
    (   Pairs =< 1_000_000
    ->  maplist(link, Groups)
    ;   complain(resource_error(equal_subterms),
                 "the negatives tell apart ~D pairs of equal subterms of S, and the limit is \c
                  1,000,000", [Pairs])
    ).

grouped(Pairs, Groups) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Keyed),
    pairs_values(Keyed, Groups).

numbered(Negative, Bit-Negative, Bit, Next) :-
    Next is Bit + 1.

pair_count(Classes, Count0, Count) :-
    length(Classes, Length),
    Count is Count0 + Length * (Length - 1) // 2.

node(Extent, Term, Path, Reach, Column, Node, Number-[Term-Own|Positions], End) :-
    check_time,
    Own = Column-(Column-Node),         % the key of its class, and the member
    Node = node(Number, Term, Path, Reach, Match, _, Children),
    matching(Column, Term, Matching),
    bitset(Matching, Match),
    Next is Number + 1,
    (   compound(Term),
        ( Extent == all ; Matching \== [] )
    ->  compound_name_arguments(Term, Name, Arguments),
        length(Arguments, Arity),
        foldl(child(Extent, Name/Arity, Path, Match, Matching), Arguments, Children,
              1-(Next-Positions), _-End)
    ;   Children = [],
        End = Next-Positions
    ).

child(Extent, Name/Arity, Path, Reach, Parents, Term, Node, Place-Start, Next-End) :-
    arguments(Parents, Place, Column),
    node(Extent, Term, [arg(Place, Name, Arity)|Path], Reach, Column, Node, Start, End),
    Next is Place + 1.

matching([], _, []).
matching([Cell|Column], Term, Matching) :-
    Cell = _-Other,
    ( same_symbol(Term, Other) -> Matching = [Cell|Rest] ; Matching = Rest ),
    matching(Column, Term, Rest).

arguments([], _, []).
arguments([Bit-Parent|Parents], Place, [Bit-Argument|Column]) :-
    arg(Place, Parent, Argument),
    arguments(Parents, Place, Column).

link(Members) :-
    foldl(class(Classes, Members), Members, List, 1, _),
    Classes =.. [classes|List].

class(Classes, All, Members, class(Positions, Equal), Own, Next) :-
    maplist(position(alike(Own, Classes)), Members, Positions),
    Members = [Column-_|_],
    maplist(equal_in(Column), All, Bitsets),
    Equal =.. [equal|Bitsets],
    Next is Own + 1.

position(Alike, _-node(Number, _, Path, _, _, Alike, _), Number-Path).

equal_in(Column, [Other-_|_], Bitset) :-
    check_time,
    agreeing(Column, Other, Cells),
    bitset(Cells, Bitset).

agreeing(Column1, Column2, Cells) :-
    (   Column1 = [Bit1-Term1|Rest1],
        Column2 = [Bit2-Term2|Rest2]
    ->  (   Bit1 < Bit2
        ->  agreeing(Rest1, Column2, Cells)
        ;   Bit1 > Bit2
        ->  agreeing(Column1, Rest2, Cells)
        ;   Term1 == Term2
        ->  Cells = [Bit1-Term1|More],
            agreeing(Rest1, Rest2, More)
        ;   agreeing(Rest1, Rest2, Cells)
        )
    ;   Cells = []
    ).

bitset(Column, Bitset) :-
    pairs_keys(Column, Bits),
    places_bitset(Bits, Bitset).

%!  covered(+Tree, +General, -Negatives) is det.
%
%   Negatives is the bitset of those that General covers. It must subsume the term of Tree.

covered(Tree, General, Negatives) :-
    arg(4, Tree, All),
    symbols(General, Tree, All-Variables, Matching-[]),
    keysort(Variables, Sorted),
    repeats(Sorted, Matching, Negatives).

symbols(Term, Node, Negatives0-Variables0, Found) :-
    (   var(Term)
    ->  Variables0 = [Term-Node|Variables],
        Found = Negatives0-Variables
    ;   Node = node(_, _, _, _, Match, _, Children),
        Negatives is Negatives0 /\ Match,
        (   Children == []
        ->  Found = Negatives-Variables0
        ;   compound_name_arguments(Term, _, Arguments),
            foldl(symbols, Arguments, Children, Negatives-Variables0, Found)
        )
    ).

repeats([], Negatives, Negatives).
repeats([Variable-Node|Variables], Negatives0, Negatives) :-
    (   Variables = [Next-Later|_],
        Next == Variable
    ->  arg(6, Node, alike(Own, Classes)),
        arg(6, Later, alike(Other, _)),
        arg(Own, Classes, class(_, Equal)),
        arg(Other, Equal, Bitset),
        Negatives1 is Negatives0 /\ Bitset
    ;   Negatives1 = Negatives0
    ),
    repeats(Variables, Negatives1, Negatives).

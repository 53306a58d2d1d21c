:- module(vs_clause_bodies,
          [ new_shelf/2,                % +Search, -Shelf
            body/5,                     % +Hunt, +Shelf, +Size, -Mask, -Body
            want_all/2                  % +World, -Want
          ]).
:- use_module(choices, [first/3, wanted/2]).
:- use_module(pace, [tick/0]).
:- use_module(parts).

:- set_prolog_flag(optimise, true).

/** <module> Bodies that cover no negative, put together from parts

A *body* is a list of parts, each a list of literals with variables of its own.

A *shelf* keeps the parts of each size, once they have been needed. It serves
hunts that differ only in wanting less and less.
*/

%!  new_shelf(+Search, -Shelf) is det.

new_shelf(Search, shelf(Seen, Sizes)) :-
    get_dict(max_body, Search, Most),
    compound_name_arity(Sizes, sizes, Most),
    trie_new(Seen).

%!  want_all(+World, -Want) is det.

want_all(world(_, _, _, Positives, _), want(Positives, Positives, 0, rivals(_, _, 0))).

%!  body(+Hunt, +Shelf, +Size, -Mask, -Body) is nondet.
%
%   Body is wanted, has Size literals, and covers Mask, in which is no negative.

body(hunt(_, world(_, _, _, Positives, Negatives), _, _, _, _), _, 0, Positives, []) :-
    !,
    Negatives =:= 0.
body(Hunt, Shelf, Size, Mask, Body) :-
    Hunt = hunt(Search, world(_, _, _, Positives, Negatives), _, _, _, _),
    (   bias{max_vars:Most, arity:Arity} :< Search,
        Variables is Most - Arity,
        All is Positives \/ Negatives,
        several(Hunt, Shelf, 1, none, Size, Variables, All, Mask, Body)
    ;   part(Hunt, whole, Size, part(_, Mask, Source)),
        call(Source, Literals),
        Body = [Literals]
    ).

%   Two parts or more, smallest first. The next has Least literals or more, and if
%   just so many, it is among Later.

several(Hunt, Shelf, Least, Later0, Left0, Variables0, Mask0, Mask, [Literals|Body]) :-
    Hunt = hunt(_, world(_, _, _, _, Negatives), Aim, Want, _, _),
    Most is Left0 // 2,
    between(Least, Most, Size),
    pieces(Hunt, Shelf, Least, Later0, Size, Pieces),
    first(Pieces, piece(Used, Covers, Literals), Later),
    Used =< Variables0,
    Mask1 is Mask0 /\ Covers,
    (   Aim == every
    ->  true
    ;   Still is Mask1 /\ Negatives,
        Still =\= 0,
        Still =\= Mask0 /\ Negatives
    ),
    wanted(Want, Mask1),
    tick,
    Left is Left0 - Size,
    Variables is Variables0 - Used,
    (   pieces(Hunt, Shelf, Size, Later, Left, Lasts),
        Excluded is Mask1 /\ Negatives,
        closing(Lasts, Excluded, piece(LastUsed, LastCovers, Last)),
        LastUsed =< Variables,
        Mask is Mask1 /\ LastCovers,
        wanted(Want, Mask),
        Body = [Last]
    ;   several(Hunt, Shelf, Size, Later, Left, Variables, Mask1, Mask, Body)
    ).

closing([Piece0|Pieces], Excluded, Piece) :-
    Piece0 = piece(_, Covers, _),
    (   Covers /\ Excluded =:= 0,
        Piece = Piece0
    ;   closing(Pieces, Excluded, Piece)
    ).

pieces(Hunt, Shelf, Least, Later, Size, Pieces) :-
    (   Size =:= Least,
        Later \== none
    ->  Pieces = Later
    ;   shelved(Hunt, Shelf, Size, Pieces)
    ).

shelved(Hunt, Shelf, Size, Pieces) :-
    Shelf = shelf(Seen, Sizes),
    (   arg(Size, Sizes, Known),
        nonvar(Known)
    ->  Pieces = Known
    ;   Smaller is Size - 1,
        (   Smaller > 0
        ->  shelved(Hunt, Shelf, Smaller, _)
        ;   true
        ),
        findall(Piece, piece(Hunt, Seen, Size, Piece), Found),
        nb_setarg(Size, Sizes, Found),
        arg(Size, Sizes, Pieces)
    ).

piece(Hunt, Seen, Size, piece(Variables, Mask, Literals)) :-
    Hunt = hunt(_, world(_, _, _, _, Negatives), Aim, _, _, _),
    part(Hunt, piece, Size, part(Variables, Mask, Source)),
    (   Aim == every
    ->  true
    ;   Covered is Mask /\ Negatives,
        Covered =\= 0,
        Covered =\= Negatives
    ),
    (   Aim == shortest                 % of parts that cover the same, the first will do
    ->  \+ ( trie_lookup(Seen, Mask, Fewest), Fewest =< Variables ),
        trie_update(Seen, Mask, Variables)
    ;   true
    ),
    call(Source, Literals).

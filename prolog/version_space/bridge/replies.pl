:- module(version_space_bridge_replies,
          [ json/2,                     % +Reply, -Text
            array/2,                    % +Replies, -Reply
            bitsets/2,                  % +Bitsets, -Reply
            plain/2,                    % +Term, -Reply
            count/2                     % +Count, -Reply
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- set_prolog_flag(optimise, true).

/** <module> The replies of engine.pl, as JSON

A *reply* is a number, a string, `true`, `false`, `null`, a list of replies, or json(Text),
which is written already. An atom becomes a string, a compound the list of its name and
arguments, and a count a string in hexadecimal.
*/

% G comes as json(Text), since joining long texts is twenty times as quick as writing them.
json(json(Json), Json) :-
    !.
json([More, [json(First)|Others]|Rest], Json) :-
    !,
    array([json(First)|Others], Answers),
    array([More, Answers|Rest], json(Json)).
json(Term, Json) :-
    format(string(Json), "~q", [Term]).

array(Terms, json(Json)) :-
    maplist(json, Terms, Texts),
    commas(Texts, Pieces),
    atomics_to_string(['['|Pieces], Json).

commas([], [']']).
commas([Text|Texts], [Text|Pieces0]) :-
    ( Texts == [] -> Pieces0 = Pieces ; Pieces0 = [','|Pieces] ),
    commas(Texts, Pieces).

% A bitset is a list of numbers of 1,024 bits, the lowest first: so short, decimals are quickest.
bitsets(Bitsets, json(Json)) :-
    foldl(bitset, Bitsets, [_|Atomics], [']]']),
    atomics_to_string(['[['|Atomics], Json).

bitset(Bitset) -->
    { Count is msb(Bitset \/ 1) // 1024 + 1 },
    ['],['],
    pieces(Count, Bitset).

pieces(1, Piece) -->
    !,
    [Piece].
pieces(Count, Bitset) -->
    { Lows is Count >> 1,
      Highs is Count - Lows,
      Low is Bitset /\ ((1 << (1024*Lows)) - 1),
      High is Bitset >> (1024*Lows)
    },
    pieces(Lows, Low),
    [','],
    pieces(Highs, High).

plain(Term, Plain) :-
    (   number(Term)
    ->  Plain = Term
    ;   is_list(Term)
    ->  plain_list(Term, Plain)
    ;   atom(Term)
    ->  atom_string(Term, Plain)
    ;   compound_name_arguments(Term, Name, Arguments),
        plain_list([Name|Arguments], Plain)
    ).

plain_list([], []).
plain_list([Term|Terms], [Plain|Plains]) :-
    ( number(Term) -> Plain = Term ; plain(Term, Plain) ),
    plain_list(Terms, Plains).

count(Count, Plain) :-
    (   integer(Count)
    ->  format(string(Plain), "~16r", [Count])
    ;   Count == inf
    ->  Plain = "inf"
    ;   Plain = null
    ).

:- module(vs_memo,
          [ with_memo/3,                % +Bits, -Memo, :Goal
            recall/3,                   % +Memo, +Key, -Value
            remember/3                  % +Memo, +Key, +Value
          ]).
:- set_prolog_flag(optimise, true).

:- meta_predicate with_memo(+, -, 0).

/** <module> Answers kept for a while

A *memo* is memo(Trie, Room), where Room is the nodes that fit in about 300 MB. When it is
full it starts afresh, as the latest answers are the likeliest to recur.
*/

%!  with_memo(+Bits, -Memo, :Goal) is semidet.
%
%   Calls Goal once, with a Memo for integers of so many Bits.

with_memo(Bits, Memo, Goal) :-
    Room is 300_000_000 // (80 + Bits // 8),
    Memo = memo(_, Room),
    setup_call_cleanup(renew(Memo), once(Goal), ( arg(1, Memo, Trie), trie_destroy(Trie) )).

renew(Memo) :-
    trie_new(Trie),
    nb_setarg(1, Memo, Trie).

%!  recall(+Memo, +Key, -Value) is semidet.

recall(memo(Trie, _), Key, Value) :-
    trie_lookup(Trie, Key, Value).

%!  remember(+Memo, +Key, +Value) is det.

remember(Memo, Key, Value) :-
    Memo = memo(Trie, Room),
    trie_insert(Trie, Key, Value),
    trie_property(Trie, node_count(Nodes)),
    (   Nodes < Room
    ->  true
    ;   renew(Memo),
        trie_destroy(Trie)
    ).

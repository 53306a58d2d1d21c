:- module(vs_clause_search,
          [ with_search/3,              % +Bias, -Search, :Goal
            memo/4,                     % +Search, +Key, -Value, :Goal
            relation/3,                 % +Search, +Number, -Relation
            literal_goal/4,             % +Search, +Literal, +Variables, -Goal
            guarded/4,                  % +Search, +Number, +Goal, -Call
            fresh_number/2,             % +Search, -Number
            room/3                      % +Search, +Store, +Bytes
          ]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(background, [new_guard/3]).

:- set_prolog_flag(optimise, true).

:- meta_predicate
    with_search(+, -, 0),
    memo(+, +, -, 0).

/** <module> What all the searches under one bias share

A *search* is the dict of a bias (bias.pl), with caches added.

A *literal* is l(Relation, Arguments): a relation's number, and the number of a
variable for each of its slots. The head's variables come first. In a *pattern*
an argument may be 0, for a slot that is still open.
*/

%!  with_search(+Bias, -Search, :Goal) is nondet.
%
%   Call Goal. Search is valid until that has ended.

with_search(Bias, Search, Goal) :-
    bias{module:Module, max_inferences:Inferences} :< Bias,
    new_guard(Module, Inferences, Guard),
    trie_new(Memo),
    duplicate_term(caches(trees(none, none, none), count(0), used(0, 0, none-0)),
                   caches(Trees, Count, Used)),
    put_dict(_{guard:Guard, memo:Memo, code:Code, trees:Trees, count:Count, used:Used},
             Bias, Search),
    in_temporary_module(Code, true, vs_clause_search:as_given(Goal)).

% Else the goals within Goal would be looked up in the temporary module.
as_given(Goal) :-
    call(Goal).

%!  memo(+Search, +Key, -Value, :Goal) is det.
%
%   Value is what Goal gave when it was first called for a variant of Key.

memo(Search, Key, Value, Goal) :-
    get_dict(memo, Search, Memo),
    (   trie_lookup(Memo, Key, Value)
    ->  true
    ;   once(Goal),
        trie_insert(Memo, Key, Value)
    ).

%!  relation(+Search, +Number, -Relation) is det.

relation(Search, Number, Relation) :-
    get_dict(relations, Search, Relations),
    arg(Number, Relations, Relation).

%!  literal_goal(+Search, +Literal, +Variables:compound, -Goal) is det.
%
%   Goal has the Nth of Variables for the variable N, and a new one for 0.

literal_goal(Search, l(Number, Arguments), Variables, Goal) :-
    relation(Search, Number, relation(Template, Slots0, _, _, _)),
    copy_term(Template-Slots0, Goal-Slots),
    fill(Arguments, Variables, Slots).

fill([], _, []).
fill([Argument|Arguments], Variables, [Slot|Slots]) :-
    (   Argument == 0
    ->  true
    ;   arg(Argument, Variables, Slot)
    ),
    fill(Arguments, Variables, Slots).

%!  guarded(+Search, +Number, +Goal, -Call) is det.
%
%   Call is the safe way to run a Goal of this relation.

guarded(Search, Number, Goal, Call) :-
    (   relation(Search, Number, relation(_, _, _, _, facts))
    ->  get_dict(module, Search, Module),
        Call = Module:Goal
    ;   get_dict(guard, Search, Guard),
        Call = vs_clause_background:answer(Guard, Goal)
    ).

%!  fresh_number(+Search, -Number) is det.

fresh_number(Search, Number) :-
    get_dict(count, Search, Count),
    arg(1, Count, Last),
    Number is Last + 1,
    nb_setarg(1, Count, Number).

%!  room(+Search, +Store, +Bytes) is semidet.
%
%   Take Bytes for `skeletons`, `tables` or `columns`. Fails once their memory is spent.

room(Search, Store, Bytes) :-
    store(Store, Place, Allowed),
    get_dict(used, Search, Used),
    arg(Place, Used, Before),
    Before =< Allowed,
    After is Before + Bytes,
    nb_setarg(Place, Used, After).

store(skeletons, 1, 100_000_000).
store(tables,    2, 100_000_000).
store(columns,   2, 200_000_000).      % so a table that was made has room for its columns

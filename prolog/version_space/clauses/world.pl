:- module(vs_clause_world,
          [ new_world/4,                % +Search, +Positives, +Negatives, -World
            literal_code/5,             % +Search, +World, +Literal, +Known, -Id
            distinct_without/4,         % +Search, +World, +Variable, -Mask
            blank_row/2                 % +Search, -Row
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/3, member/2, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../tables', [at/3]).
:- use_module(search).

:- set_prolog_flag(optimise, true).

/** <module> Literals, run on all the examples at once

A *world* is world(Number, Width, Examples, Positives, Negatives). Examples has,
for each of Width examples, a term with the values of the head's variables.
A *mask* is a bitset of examples, as the last two are.

A *row* has a value for each variable that is not the head's, or 0 until it has
one. A row is shared by all the examples for which it holds, so a background
that the examples have in common is joined only once. A literal is compiled to

    holds(Id, World, Row0, Within, Row, Mask)

where Row extends Row0 for the examples in Mask. Only those in Within matter.
*/

%!  new_world(+Search, +Positives, +Negatives, -World) is det.

new_world(Search, Positives, Negatives, world(Number, Width, Examples, Plus, Minus)) :-
    fresh_number(Search, Number),
    append(Positives, Negatives, All),
    Examples =.. [examples|All],
    length(All, Width),
    length(Positives, Count),
    Plus is (1 << Count) - 1,
    Minus is (1 << Width) - 1 - Plus.

%!  distinct_without(+Search, +World, +Variable, -Mask) is det.
%
%   Mask has the positives that differ from every negative in more than the head's Variable.

distinct_without(Search, World, Variable, Mask) :-
    World = world(Number, _, _, _, Negatives),
    get_dict(arity, Search, Arity),
    memo(Search, distinct(Number, Variable), Mask,
         (   findall(Place, ( between(1, Arity, Place), Place =\= Variable ), Places),
             groups(Search, World, Places, Groups),
             findall(Group, ( trie_gen(Groups, _, Group), Group /\ Negatives =:= 0 ), Masks),
             sum_list(Masks, Mask)
         )).

%!  blank_row(+Search, -Row) is det.

blank_row(Search, Row) :-
    bias{arity:Arity, max_vars:Most} :< Search,
    findall(0, between(Arity, Most, _), [_|Zeros]),
    Row =.. [row|Zeros].

%!  literal_code(+Search, +World, +Literal, +Known, -Id) is det.
%
%   Id runs Literal on rows that have the first Known variables, or `all` of its own.

literal_code(Search, World, Literal, Known, Id) :-
    get_dict(memo, Search, Memo),
    arg(1, World, Number),
    Key = code(Number, Known, Literal),
    (   trie_lookup(Memo, Key, Id)
    ->  true
    ;   head_places(Search, Literal, Places),
        (   Places == []
        ->  memo(Search, code(Known, Literal), Id, compile(Search, World, Literal, Known, [], Id))
        ;   compile(Search, World, Literal, Known, Places, Id)
        ),
        trie_insert(Memo, Key, Id)
    ).

head_places(Search, l(_, Arguments), Places) :-
    get_dict(arity, Search, Arity),
    findall(Place, ( member(Place, Arguments), Place =< Arity ), Found),
    sort(Found, Places).

compile(Search, World, Literal, Known, Places, Id) :-
    bias{arity:Arity, max_vars:Most, code:Code} :< Search,
    length(Heads, Arity),
    Count is Most - Arity,
    length(Others, Count),
    append(Heads, Others, All),
    Variables =.. [v|All],
    literal_goal(Search, Literal, Variables, Goal),
    Literal = l(Number, Arguments),
    foldl(before(Known, Arguments), Others, Before, Arity, _),
    Row0 =.. [row|Before],
    Row =.. [row|Others],
    guarded(Search, Number, Goal, Call),
    maplist(at(Variables), Places, Key),
    (   Places == []
    ->  Body = Call,
        Mask = -1
    ;   relation(Search, Number, relation(_, _, _, _, facts))
    ->  stored(Search, World, Places, Key, Call, Mask, Stored),
        (   Known == all
        ->  Body = Stored
        ;   functor(Example, values, Arity),
            maplist(at(Example), Places, Key),
            Body = (   vs_clause_world:alone(Now, Within, Example)
                   ->  Call,
                       Mask = -1
                   ;   Stored
                   )
        )
    ;   groups(Search, World, Places, Groups),
        Body = vs_clause_world:by_group(Now, Groups, Places, Key, Call, Within, Mask)
    ),
    fresh_number(Search, Id),
    (   Known == all
    ->  assertz(Code:(holds(Id, Now, Row, Within, [], Mask) :- Body))
    ;   assertz(Code:(holds(Id, Now, Row0, Within, Row, Mask) :- Body))
    ).

before(Known, Arguments, Variable, Before, Number0, Number) :-
    Number is Number0 + 1,
    (   integer(Known),
        Number > Known,
        memberchk(Number, Arguments)
    ->  true
    ;   Before = Variable
    ).

% For a single example it is quicker to ask the background than to sift everyone's solutions.
:- public alone/3.

alone(world(_, _, Examples, _, _), Within, Example) :-
    popcount(Within) =:= 1,
    Place is lsb(Within) + 1,
    arg(Place, Examples, Example).

% Facts are joined with the examples beforehand: a mask takes the place of the head's values.
stored(Search, World, Places, Key, Call, Mask, Stored) :-
    term_variables(Key-Call, Variables),
    append(Key, Others, Variables),
    arg(1, World, Number),
    memo(Search, stored(Number, Places, Key, Call), Name,
         store(Search, World, Places, Key, Call, Others, Name)),
    Stored =.. [Name, Mask|Others].

store(Search, World, Places, Key, Call, Others, Name) :-
    fresh_number(Search, Number),
    atom_concat(stored, Number, Name),
    get_dict(code, Search, Code),
    Fact =.. [Name, Mask|Others],
    functor(Fact, Name, Arity),
    dynamic(Code:Name/Arity),
    groups(Search, World, Places, Groups),
    findall(Others-Group, ( trie_gen(Groups, Key, Group), Call ), Pairs),
    forall(united(Pairs, Others, Mask), assertz(Code:Fact)).

% Groups is a trie from the values at Places to the mask of the examples that have them.
groups(Search, world(Number, _, Examples, _, _), Places, Groups) :-
    memo(Search, groups(Number, Places), Groups, new_groups(Examples, Places, Groups)).

new_groups(Examples, Places, Groups) :-
    findall(Key-Bit,
            ( arg(Place, Examples, Example),
              maplist(at(Example), Places, Key),
              Bit is 1 << (Place - 1)
            ),
            Pairs),
    trie_new(Groups),
    forall(united(Pairs, Key, Mask), trie_insert(Groups, Key, Mask)).

% Groups are disjoint, so their sum is their union.
united(Pairs, Key, Mask) :-
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Grouped),
    member(Key-Masks, Grouped),
    sum_list(Masks, Mask).

% Rules are run only on values that belong together, as they would be in a proof.
:- public by_group/7.

by_group(world(_, _, Examples, _, _), Groups, Places, Key, Call, Within, Mask) :-
    term_variables(Key-Call, Variables),
    append(Key, Others, Variables),
    findall(Others-Group, ( group(Within, Examples, Groups, Places, Key, Group), Call ), Pairs),
    united(Pairs, Others, Mask).

group(Within, Examples, Groups, Places, Key, Group) :-
    Within =\= 0,
    First is lsb(Within) + 1,
    arg(First, Examples, Example),
    maplist(at(Example), Places, Key0),
    trie_lookup(Groups, Key0, Group0),
    (   Key = Key0,
        Group = Group0
    ;   Rest is Within /\ (-1 - Group0),
        group(Rest, Examples, Groups, Places, Key, Group)
    ).

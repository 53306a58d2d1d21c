:- module(vs_clause_lgg,
          [ lgg/4,                      % +Search, +Head, +Positives, -Clause
            lgg_covers/4                % +Search, +Head, +Positives, +Example
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, list_to_set/2, max_list/2, member/2, nth1/3]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(homomorphism).
:- use_module(pace, [doing/2, tick/0]).
:- use_module(search).
:- use_module(tidy).

:- set_prolog_flag(optimise, true).

/** <module> The reduced least general generalisation

It is the most specific clause that keeps to the modes and covers the positives,
whatever its length. Generalising a clause to cover an example pairs each of its
literals with each matching solution of the background, from the head outwards.
A *node* is a variable of the result: the head's, or n(Old, Value).

Literals are kept in an order in which they can be called.

@see Gordon Plotkin, "A note on inductive generalization", 1970.
*/

most_literals(5000).

%!  lgg(+Search, +Head, +Positives, -Clause) is det.
%
%   Clause is Atom-Goals.
%
%   @error task_error(lgg_too_large(Most)) if a step passes Most literals.

lgg(Search, Head, Positives, Clause) :-
    doing("generalising the positives", []),
    unreduced(Positives, Search, Head, Literals),
    literals_clause(Search, Head, Literals, Long),
    tidy(Long, Clause).

%!  lgg_covers(+Search, +Head, +Positives, +Example) is semidet.
%
%   The least general generalisation of Positives covers Example.

lgg_covers(Search, Head, Positives, Example) :-
    unreduced(Positives, Search, Head, Literals),
    covers(Search, Head, Literals, Example).

% Each step but the last is reduced.
unreduced([First|Positives], Search, Head, Literals) :-
    bottom(Search, Head, First, Bottom),
    foldl(cover(Search, Head), Positives, raw(Bottom), Last),
    arg(1, Last, Literals).

cover(Search, Head, Example, Clause0, Clause) :-
    (   Clause0 = raw(Raw)
    ->  get_dict(arity, Search, Arity),
        core(Arity, Raw, Core)
    ;   Clause0 = core(Core)
    ),
    (   covers(Search, Head, Core, Example)
    ->  Clause = core(Core)
    ;   generalise(Search, Head, Example, Core, Literals),
        Clause = raw(Literals)
    ).

covers(Search, Head, Literals, Example) :-
    bottom(Search, Head, Example, Bottom),
    get_dict(arity, Search, Arity),
    maps_into(Arity, Literals, Bottom).

% All that the modes can say of one example.
bottom(Search, Head, Example, Literals) :-
    get_dict(relations, Search, Relations),
    findall(l(Number, Anys),
            (   arg(Number, Relations, relation(_, _, Types, _, _)),
                findall(any(Type), member(Type, Types), Anys)
            ),
            Everything),
    generalise(Search, Head, Example, Everything, Literals).

literals_clause(Search, Head, Literals, Atom-Goals) :-
    copy_term(Head, Atom-Given),
    findall(Argument, ( member(l(_, Arguments), Literals), member(Argument, Arguments) ), Used),
    length(Given, Arity),
    max_list([Arity|Used], Count),
    length(All, Count),
    append(Given, _, All),
    Variables =.. [v|All],
    maplist(goal(Search, Variables), Literals, Goals).

goal(Search, Variables, Literal, Goal) :-
    literal_goal(Search, Literal, Variables, Goal).

generalise(Search, Head, Example, Old, Literals) :-
    copy_term(Head, Example-Values),
    bias{inputs:Inputs, outputs:Outputs, arity:Arity} :< Search,
    append(Inputs, Outputs, Typed),
    findall(head(Place, Type, Value), ( member(Place-Type, Typed), nth1(Place, Values, Value) ),
            Heads),
    findall(Key-(Place-Value),
            (   member(Place-Type, Inputs),
                nth1(Place, Values, Value),
                ( Key = Place ; Key = any(Type) )
            ),
            Start0),
    sort(Start0, Start),
    most_literals(Room),
    rounds(product(Search, Heads, Old), Start, all, Room, Found),
    list_to_set(Found, Paired),
    trie_new(Numbers),
    foldl(renumbered(Numbers), Paired, Literals, Arity, _).

%   Known and Fresh are ordsets of Old-(Node-Value). A round makes the literals that have an
%   input in Fresh.

rounds(Product, Known, Fresh, Room0, Literals) :-
    group_pairs_by_key(Known, Groups),
    list_to_assoc(Groups, Nodes),
    Limit is Room0 + 1,
    findall(Literal-Reached, limit(Limit, paired(Product, Nodes, Fresh, Literal, Reached)), Pairs),
    length(Pairs, Count),
    Room is Room0 - Count,
    (   Room < 0
    ->  most_literals(Most),
        throw(error(task_error(lgg_too_large(Most)), _))
    ;   true
    ),
    findall(Literal, member(Literal-_, Pairs), Literals, Later),
    findall(Node, ( member(_-Reached, Pairs), member(Node, Reached) ), All),
    sort(All, Sorted),
    ord_subtract(Sorted, Known, New),
    (   New == []
    ->  Later = []
    ;   ord_union(Known, New, More),
        rounds(Product, More, New, Room, Later)
    ).

paired(product(Search, Heads, Old), Nodes, Fresh, l(Number, Arguments), Reached) :-
    member(l(Number, Olds), Old),
    tick,
    relation(Search, Number, Relation),
    copy_term(Relation, relation(Goal, Values, Types, Inputs, _)),
    member(Needed, Inputs),
    inputs(Olds, Values, Needed, Nodes, Arguments, Given),
    (   Fresh == all
    ->  true
    ;   once(( member(Input, Given), ord_memberchk(Input, Fresh) ))
    ),
    guarded(Search, Number, Goal, Call),
    call(Call),
    get_dict(single, Search, Single),
    outputs(Olds, Values, Types, Heads, Single, Arguments, Reached).

inputs([], [], _, _, [], []).
inputs([Old|Olds], [Value|Values], Needed, Nodes, [Node|Arguments], Given) :-
    (   Needed /\ 1 =:= 1
    ->  get_assoc(Old, Nodes, Choices),
        member(Node-Value, Choices),
        Given = [Old-(Node-Value)|Rest]
    ;   Given = Rest
    ),
    Later is Needed >> 1,
    inputs(Olds, Values, Later, Nodes, Arguments, Rest).

outputs([], [], [], _, _, [], []).
outputs([Old|Olds], [Value|Values], [Type|Types], Heads, Single, [Node|Arguments],
        [Old-(Node-Value)|Reached]) :-
    (   nonvar(Node)
    ->  true
    ;   member(head(Node, Type, Value), Heads),
        memberchk(Old, [Node, any(Type)])
    *-> true
    ;   \+ memberchk(Type, Single),
        Node = n(Old, Value)
    ),
    outputs(Olds, Values, Types, Heads, Single, Arguments, Reached).

renumbered(Numbers, l(Number, Nodes), l(Number, Arguments), Last0, Last) :-
    foldl(node_number(Numbers), Nodes, Arguments, Last0, Last).

node_number(Numbers, Node, Number, Last0, Last) :-
    (   integer(Node)
    ->  Number-Last = Node-Last0
    ;   trie_lookup(Numbers, Node, Number)
    ->  Last = Last0
    ;   Number is Last0 + 1,
        Last = Number,
        trie_insert(Numbers, Node, Number)
    ).

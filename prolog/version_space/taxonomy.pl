:- module(vs_taxonomy,
          [ module_relation/2,          % +Module, -Relation
            is_node/2,                  % +Relation, +Term
            all_nodes/2,                % +Relation, -Nodes
            relation_top/2,             % +Relation, -Top
            nodes_top/3,                % +Relation, +Nodes, -Top
            ancestry/4                  % +Taxonomy, +Nodes, -Codes, -Graph
          ]).
:- autoload(library(apply), [exclude/3, foldl/5, maplist/3]).
:- autoload(library(lists), [member/2, append/3, reverse/2]).
:- set_prolog_flag(optimise, true).

/** <module> Taxonomies, read from the user's clauses

A *relation* is a list of Module:Closure, where call(Closure, Specific,
General) gives the edges. A *taxonomy* is nodes(Relation, Top): the nodes at
or below Top, which is a node, or any() to stand above every root.

The clauses are walked upwards from the nodes in hand, so the rest of a large
taxonomy costs nothing.
*/

%!  module_relation(+Module, -Relation) is det.
%
%   Relation holds whichever of dgeneralizes/2 and dgeneralize/2 Module sees.

module_relation(Module, Relation) :-
    findall(Module:Name,
            ( member(Name, [dgeneralizes, dgeneralize]),
              functor(Head, Name, 2),
              current_predicate(_, Module:Head)
            ),
            Relation).

edge(Relation, Specific, General) :-
    member(Closure, Relation),
    call(Closure, Specific, General).

% A root may be written as its own parent.
parents(Relation, Node, Parents) :-
    findall(Parent, edge(Relation, Node, Parent), Parents0),
    sort(Parents0, Parents1),
    (   Parents1 == [Node]
    ->  Parents = []
    ;   Parents = Parents1
    ).

%!  is_node(+Relation, +Term) is semidet.

is_node(Relation, Term) :-
    once(( edge(Relation, Term, _) ; edge(Relation, _, Term) )).

%!  all_nodes(+Relation, -Nodes) is det.
%
%   Nodes is the ordered set of the nodes of Relation.

all_nodes(Relation, Nodes) :-
    findall(Node, (edge(Relation, A, B), (Node = A ; Node = B)), Nodes0),
    sort(Nodes0, Nodes).

%!  relation_top(+Relation, -Top) is det.
%
%   Top is the one root of Relation, else any(). That takes a look at every
%   edge, so the answer is kept for as long as the facts stay the same.

:- dynamic known_top/3.                 % Relation, Generations, Top

relation_top(Relation, Top) :-
    (   maplist(generation, Relation, Generations)
    ->  (   known_top(Relation, Generations, Top0)
        ->  true
        ;   scanned_top(Relation, Top0),
            retractall(known_top(Relation, _, _)),
            assertz(known_top(Relation, Generations, Top0))
        )
    ;   scanned_top(Relation, Top0)
    ),
    Top = Top0.

% Fails for rules, whose answers can change while their clauses do not.
generation(Module:Closure, Generation) :-
    functor(Closure, Name, Given),
    Arity is Given + 2,
    functor(Head, Name, Arity),
    predicate_property(Module:Head, number_of_rules(0)),
    \+ predicate_property(Module:Head, thread_local),
    predicate_property(Module:Head, last_modified_generation(Generation)).

scanned_top(Relation, Top) :-
    findall(Node, edge(Relation, _, Node), Inner0),
    sort(Inner0, Inner),
    findall(Root, (member(Root, Inner), parents(Relation, Root, [])), Roots),
    roots_top(Roots, Top).

roots_top([Root], Root) :-
    !.
roots_top(_, any()).

%!  nodes_top(+Relation, +Nodes, -Top) is det.
%
%   Top is the one root that Nodes lead to, else any().

nodes_top(Relation, Nodes, Top) :-
    ancestry(nodes(Relation, any()), Nodes, _, Graph),
    findall(Root, member(Root-[0], Graph), Roots),
    roots_top(Roots, Top).

%!  ancestry(+Taxonomy, +Nodes, -Codes, -Graph) is det.
%
%   Graph is a list of Node-Parents for Nodes and all their ancestors, with the
%   top first and each node after its parents. Parents and Codes are places in
%   Graph, from 0. The code of a node that is not below the top is `outside`.
%
%   @error domain_error(acyclic_taxonomy, Cycle) if the walk meets a cycle.

ancestry(nodes(Relation, Top), Nodes, Codes, [Top-[]|Graph]) :-
    trie_new(Seen),
    trie_insert(Seen, Top, 0),
    foldl(visit(walk(Relation, Top, Seen), []), Nodes, Codes, 1-Graph, _-[]),
    trie_destroy(Seen).

% The state is Next-Graph: the next free code, and the open end of the graph.
visit(Walk, Path, Node, Code, State0, State) :-
    Walk = walk(Relation, Top, Seen),
    (   trie_lookup(Seen, Node, Code)
    ->  (   Code == on_path
        ->  cycle(Node, Path)
        ;   State = State0
        )
    ;   trie_insert(Seen, Node, on_path),
        parents(Relation, Node, Parents),
        (   Parents == [],
            Top == any()
        ->  Above = [0],
            State1 = State0
        ;   foldl(visit(Walk, [Node|Path]), Parents, Codes, State0, State1),
            exclude(==(outside), Codes, Above)
        ),
        add(Above, Node, Code, State1, State),
        trie_update(Seen, Node, Code)
    ).

add([], _, outside, State, State).
add([Parent|Parents], Node, Code, Code-[Node-[Parent|Parents]|Graph], Next-Graph) :-
    Next is Code + 1.

cycle(Node, Path) :-
    once(append(Loop, [Node|_], Path)),
    reverse([Node|Loop], Upwards),
    throw(error(domain_error(acyclic_taxonomy, [Node|Upwards]),
                context(_, 'each of these nodes generalises to the next'))).

:- module(vs_relation,
          [ module_relation/2,          % +Module, -Relation
            relation_parents/3,         % +Relation, +Node, -Parents
            may_be_parent/2,            % +Relation, +Node
            relation_generation/2,      % +Relation, -Generation
            relation_edges/2            % +Relation, -Edges
          ]).
:- autoload(library(apply), [maplist/2, maplist/3, partition/4]).
:- autoload(library(lists), [append/3, list_to_set/2, member/2]).

/** <module> The user's clauses for a taxonomy

A *relation* is a list of Module:Closure, where call(Closure, Specific, General)
gives the edges. What it means is what it answers with Specific given.

Rules that are called with nothing given may leave edges out, and not say so. So
they are run by an interpreter, which gives up unless the list is sure to be whole.
*/

%!  module_relation(+Module, -Relation) is det.
%
%   Relation holds whichever of dgeneralizes/2 and dgeneralize/2 Module sees.

module_relation(Module, Relation) :-
    findall(Module:Name,
            ( member(Name, [dgeneralizes, dgeneralize]), current_predicate(Module:Name/2) ),
            Relation).

edge_goal(Relation, Specific, General, Module:Goal) :-
    member(Module:Closure, Relation),
    Closure =.. Given,
    append(Given, [Specific, General], All),
    Goal =.. All.

%!  relation_parents(+Relation, +Node, -Parents) is det.
%
%   Parents is an ordered set. A root may be written as its own parent.

relation_parents(Relation, Node, Parents) :-
    catch(findall(Parent, ( member(Closure, Relation), call(Closure, Node, Parent) ), Found),
          error(Error, Context),
          ( unguarded(Error) -> faulty(Error, Relation, Node) ; throw(error(Error, Context)) )),
    (   ground(Found)
    ->  sort(Found, Distinct),
        ( Distinct == [Node] -> Parents = [] ; Parents = Distinct )
    ;   faulty(instantiation_error, Relation, Node)
    ).

% No guard mends a missing predicate, or a recursion that never ends.
unguarded(Error) :-
    Error \= existence_error(procedure, _),
    Error \= resource_error(_).

faulty(Error, Relation, Node) :-
    once(edge_goal(Relation, Node, '$VAR'('_'), _:Goal)),
    format(atom(Message),
           "in ~W; a rule is called on every node and must give ground parents, so guard it, \c
            as with integer(N)", [Goal, [quoted(true), numbervars(true), spacing(next_argument)]]),
    throw(error(Error, context(_, Message))).

%!  may_be_parent(+Relation, +Node) is semidet.
%
%   True when the head of some clause has room for Node as the parent.

may_be_parent(Relation, Node) :-
    edge_goal(Relation, _, Node, Goal),
    catch(clause(Goal, _), error(permission_error(_, _, _), _), true),
    !.

%!  relation_generation(+Relation, -Generation) is semidet.
%
%   Generation changes whenever Relation does. Fails if it has rules. A transaction
%   can retract facts unnoticed, so within one it is never the same twice.

relation_generation(Relation, Generation) :-
    findall(Goal, edge_goal(Relation, _, _, Goal), Goals),
    maplist(generation, Goals, Each),
    (   current_transaction(_)
    ->  flag(vs_generation, Generation, Generation + 1)
    ;   Generation = Each
    ).

generation(Goal, Generation) :-
    predicate_property(Goal, number_of_rules(0)),
    \+ predicate_property(Goal, thread_local),
    predicate_property(Goal, last_modified_generation(Generation)).

%!  relation_edges(+Relation, -Edges) is semidet.
%
%   Edges are all the pairs Specific-General. Fails if they cannot be listed.

relation_edges(Relation, Edges) :-
    (   relation_generation(Relation, _)
    ->  findall(S-G, ( member(Closure, Relation), call(Closure, S, G) ), Edges)
    ;   All = findall(Edge, proved_edge(Relation, Edge), Edges),
        catch(call_cleanup(call_with_inference_limit(All, 10_000_000, Result),
                           abolish_module_tables(vs_relation)),
              error(_, _),
              fail),
        Result \== inference_limit_exceeded
    ),
    ground(Edges).

proved_edge(Relation, Specific-General) :-
    edge_goal(Relation, Specific, General, Module:Goal),
    prove(Goal, Module, in(Specific, []), Tests, []),
    ( ground(Tests) -> maplist(call, Tests) ; give_up ).

% In is in(Specific, Calls), with the hashes of the calls under way. A test of Specific
% alone, such as integer(N), waits until Specific is known.
prove(Goal, _, _, _, _), var(Goal) =>
    give_up.
prove(!, _, _, _, _) =>
    give_up.
prove(Module:Goal, _, In, Tests0, Tests) =>
    prove(Goal, Module, In, Tests0, Tests).
prove((First, Second), Module, In, Tests0, Tests) =>
    prove(First, Module, In, Tests0, Tests1),
    prove(Second, Module, In, Tests1, Tests).
prove((If -> Then ; Else), Module, In, Tests0, Tests) =>
    (   ( ground(If) -> Test = If ; about(If, In) -> Test = once(If) ; give_up ),
        (   prove((Test, Then), Module, In, Tests0, Tests)
        ;   prove((\+ If, Else), Module, In, Tests0, Tests)
        )
    ).
prove((First ; Second), Module, In, Tests0, Tests), First \= (_ *-> _) =>
    (   prove(First, Module, In, Tests0, Tests)
    ;   prove(Second, Module, In, Tests0, Tests)
    ).
prove(Goal, Module, In, Tests0, Tests) =>
    (   ( Goal = (_ -> _) ; Goal = (_ ; _) ; Goal = (_ *-> _) )
    ->  give_up
    ;   ( ground(Goal) ; complete(Module:Goal) )
    ->  Tests0 = Tests,
        Module:Goal
    ;   predicate_property(Module:Goal, implementation_module(Home)),
        module_property(Home, class(user)),
        \+ predicate_property(Home:Goal, ssu)
    ->  unfold(Home:Goal, In, Tests0, Tests)
    ;   about(Goal, In)
    ->  Tests0 = [Module:Goal|Tests]
    ;   give_up
    ).

% A call that comes back to itself never ends, unless it is tabled.
unfold(Home:Goal, in(Specific, Calls), Tests0, Tests) :-
    (   predicate_property(Home:Goal, tabled)
    ->  unfold_tabled(Home:Goal, Specific, Own),
        append(Own, [Home:Goal|Tests], Tests0)          % a moded table drops answers
    ;   variant_sha1(Home:Goal, Call),
        ( memberchk(Call, Calls) -> give_up ; true ),
        clause(Home:Goal, Body),
        prove(Body, Home, in(Specific, [Call|Calls]), Tests0, Tests)
    ).

:- table unfold_tabled/3.

unfold_tabled(Home:Goal, Specific, Tests) :-
    clause(Home:Goal, Body),
    prove(Body, Home, in(Specific, []), Found, []),
    partition(ground, Found, Ready, Waiting),
    maplist(call, Ready),
    list_to_set(Waiting, Tests).

about(Goal, in(Specific, _)) :-
    term_variables(Specific, Own),
    term_variables(Specific-Goal, All),
    All == Own.

% These give every solution whatever is unbound, or else raise an error.
complete(_:between(_, High, _)) =>
    integer(High).
complete(_:(_ is Expression)) =>
    ground(Expression).
complete(Module:Goal) =>
    (   predicate_property(Module:Goal, number_of_rules(0))
    ->  true
    ;   functor(Goal, Name, Arity),
        memberchk(Name/Arity, [(=)/2, member/2, nth0/3, nth1/3, nextto/3, atom_concat/3]),
        predicate_property(Module:Goal, implementation_module(Home)),
        memberchk(Home, [system, lists])
    ).

give_up :-
    throw(error(unlisted, _)).
